//! Small building blocks. They all return `AnyView`, since each new type of view costs wasm size.

use leptos::prelude::*;

use super::Figure;

pub fn group(class: &'static str, items: Vec<AnyView>) -> AnyView {
    view! { <div class=class>{items}</div> }.into_any()
}

pub fn paragraph(class: &'static str, text: impl Into<String>) -> AnyView {
    let text: String = text.into();
    view! { <p class=class>{text}</p> }.into_any()
}

pub fn nothing() -> AnyView {
    ().into_any()
}

/// Built again whenever a signal that `build` reads changes.
pub fn live(build: impl Fn() -> AnyView + Send + 'static) -> AnyView {
    fn erased(build: Box<dyn Fn() -> AnyView + Send>) -> AnyView {
        build.into_any()
    }
    erased(Box::new(build))
}

/// Leptos compiles an effect for each type of closure in a view, at about 1 KB of download apiece.
/// Boxed, all closures with one kind of result share one.
pub fn boxed<T>(part: impl Fn() -> T + Send + 'static) -> Box<dyn Fn() -> T + Send> {
    Box::new(part)
}

pub fn button(class: &'static str, label: impl Into<String>, action: impl Fn() + 'static) -> AnyView {
    fn erased(class: &'static str, label: String, action: Box<dyn Fn()>) -> AnyView {
        let action = StoredValue::new_local(std::rc::Rc::<dyn Fn()>::from(action));
        view! { <button type="button" class=class on:click=move |_| action.get_value()()>{label}</button> }
            .into_any()
    }
    erased(class, label.into(), Box::new(action))
}

/// A part of the panel that can be folded away.
pub fn fold(id: &'static str, title: &'static str, is_open: bool, items: Vec<AnyView>) -> AnyView {
    view! { <details id=id open=is_open><summary>{title}</summary>{group("stack", items)}</details> }
        .into_any()
}

pub fn facts(rows: Vec<(impl Into<String>, AnyView)>) -> AnyView {
    let rows: Vec<_> = rows
        .into_iter()
        .flat_map(|(name, value)| {
            [
                view! { <dt>{Into::<String>::into(name)}</dt> }.into_any(),
                view! { <dd>{value}</dd> }.into_any(),
            ]
        })
        .collect();
    view! { <dl class="facts">{rows}</dl> }.into_any()
}

/// A row for [`facts`] that shows the readout `key`.
pub fn readout(label: &'static str, key: &'static str, format: fn(f64) -> String) -> (&'static str, AnyView) {
    (label, view! { <Figure key format /> }.into_any())
}

pub fn set_if_new<T: PartialEq + Send + Sync + 'static>(signal: RwSignal<T>, value: T) {
    if signal.with_untracked(|shown| *shown != value) {
        signal.set(value);
    }
}
