//! Pipelines are compiled once for each device, by the host and in its own time. A device may refuse any of them.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Gpu, Paints, Shader};

#[derive(Clone)]
pub enum Pipeline {
    Compute(wgpu::ComputePipeline),
    Render(wgpu::RenderPipeline),
}

pub(super) enum Stages {
    /// With its entry point.
    Compute(&'static str),
    /// With its fragment entry point.
    Render(&'static str, Paints),
}

/// Everything that one pipeline is made from.
pub struct Recipe {
    /// The shader's name, and then the entry point.
    pub label: String,
    pub source: String,
    stages: Stages,
}

impl Recipe {
    pub fn module(&self, device: &wgpu::Device) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(self.source.as_str().into());
        device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(&self.label), source })
    }

    pub fn pipeline(&self, device: &wgpu::Device, module: &wgpu::ShaderModule) -> Pipeline {
        match &self.stages {
            Stages::Render(entry, paints) => {
                Pipeline::Render(paints.pipeline(device, &self.label, module, entry))
            }
            Stages::Compute(entry) => {
                Pipeline::Compute(device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                    label: Some(&self.label),
                    layout: None,
                    module,
                    entry_point: Some(entry),
                    compilation_options: Default::default(),
                    cache: None,
                }))
            }
        }
    }
}

/// Takes the pipeline, or the device's reason for refusing it.
pub type Delivery = Box<dyn FnOnce(Result<Pipeline, String>)>;
/// Delivers at once or later.
pub type Compiler = Box<dyn Fn(&wgpu::Device, Recipe, Delivery)>;

/// A pipeline that was refused, or that gave a wrong answer.
#[derive(Clone, Debug)]
pub struct Defect {
    /// Its label, or the start of that.
    pub pipeline: String,
    pub cause: String,
}

pub(super) struct Slot {
    pub label: String,
    is_on_demand: bool,
    /// Until compiling starts.
    recipe: Cell<Option<Recipe>>,
    is_compiling: Cell<bool>,
    pipeline: OnceCell<Pipeline>,
}

impl Slot {
    /// Starts compiling, if nothing has asked for the pipeline before.
    pub fn get(self: &Rc<Self>, gpu: &Gpu) -> Option<&Pipeline> {
        if let Some(recipe) = self.recipe.take() {
            let (slot, defects) = (self.clone(), gpu.pipelines.defects.clone());
            let deliver = move |compiled| {
                slot.is_compiling.set(false);
                match compiled {
                    Ok(pipeline) => _ = slot.pipeline.set(pipeline),
                    Err(cause) => defects.borrow_mut().push(Defect { pipeline: slot.label.clone(), cause }),
                }
            };
            self.is_compiling.set(true);
            (gpu.pipelines.compiler)(&gpu.device, recipe, Box::new(deliver));
        }
        self.pipeline.get()
    }

    pub fn is_awaited(&self) -> bool {
        self.is_compiling.get() && !self.is_on_demand
    }
}

pub(super) struct Pipelines {
    compiler: Compiler,
    // Compiling takes far longer than a frame, so restarts and resizes reuse pipelines.
    slots: RefCell<BTreeMap<String, Rc<Slot>>>,
    defects: Rc<RefCell<Vec<Defect>>>,
}

impl Pipelines {
    pub fn new(compiler: Compiler) -> Self {
        Self { compiler, slots: RefCell::default(), defects: Rc::default() }
    }
}

impl Gpu {
    /// `variant` tells the shader's pipelines apart.
    pub(super) fn slot(&self, shader: &Shader, variant: &str, stages: Stages) -> Rc<Slot> {
        let label = format!("{} {variant}", shader.name);
        let new = || Slot {
            recipe: Cell::new(Some(Recipe { label: label.clone(), source: shader.parts.concat(), stages })),
            label: label.clone(),
            is_on_demand: shader.is_on_demand,
            is_compiling: Cell::new(false),
            pipeline: OnceCell::new(),
        };
        let slot =
            self.pipelines.slots.borrow_mut().entry(label.clone()).or_insert_with(|| new().into()).clone();
        if !shader.is_on_demand {
            slot.get(self);
        }
        slot
    }

    /// Nothing may step or draw while this holds. [`Shader::is_on_demand`] pipelines do not count.
    pub fn is_compiling(&self) -> bool {
        self.pipelines.slots.borrow().values().any(|slot| slot.is_awaited())
    }

    pub fn is_compiling_on_demand(&self) -> bool {
        self.pipelines.slots.borrow().values().any(|slot| slot.is_compiling.get() && slot.is_on_demand)
    }

    /// In the order in which they were found.
    pub fn defects(&self) -> Vec<Defect> {
        self.pipelines.defects.borrow().clone()
    }

    pub fn report_defect(&self, defect: Defect) {
        self.pipelines.defects.borrow_mut().push(defect);
    }

    /// The pipeline that one of the device's error messages names, if it names any.
    pub fn blame(&self, message: &str) -> Option<Defect> {
        let label = self.pipelines.slots.borrow().keys().rfind(|label| message.contains(*label))?.clone();
        Some(Defect { pipeline: label, cause: message.into() })
    }
}
