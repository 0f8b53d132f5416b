//! Numbers as people type and read them.

use lexical_parse_float::FromLexical;

/// As `str::parse`, whose table of powers would add 10 KB to the download.
pub fn float(text: &str) -> Option<f64> {
    f64::from_lexical(text.as_bytes()).ok()
}

/// Reads `0.3`, `0,3`, `1e6`, `25k`, `30%` or `1 000 000`. A `whole` number may also be `25,000`.
/// The error completes a sentence that starts with the text.
pub fn parse_number(text: &str, whole: bool) -> Result<f64, &'static str> {
    let compact: String = text.chars().filter(|c| !c.is_whitespace() && !"_'’".contains(*c)).collect();
    let compact = compact.replace('−', "-");
    let (digits, exponent) = [(['k', 'K'], "e3"), (['m', 'M'], "e6"), (['%', '%'], "e-2")]
        .iter()
        .find_map(|(suffix, exponent)| Some((compact.strip_suffix(suffix)?, *exponent)))
        .unwrap_or((&compact, ""));

    let counts_things = whole && exponent.is_empty();
    let plain = if counts_things && (is_grouped(digits, ',') || is_grouped(digits, '.')) {
        digits.replace([',', '.'], "")
    } else if is_grouped(digits, ',') {
        return Err("is ambiguous: write it with a decimal point, or without the comma");
    } else {
        digits.replace(',', ".")
    };
    float(&(plain + exponent)).filter(|number| number.is_finite()).ok_or("is not a number")
}

/// Whether `separator` could be marking thousands.
pub fn is_grouped(text: &str, separator: char) -> bool {
    let Some((lead, rest)) = text.trim_start_matches(['-', '−', '+']).split_once(separator) else {
        return false;
    };
    let all_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    (1..=3).contains(&lead.len())
        && !lead.starts_with('0')
        && all_digits(lead)
        && rest.split(separator).all(|group| group.len() == 3 && all_digits(group))
}

/// A count with its thousands marked: `25,000`.
pub fn grouped(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// A figure to three significant digits, with a power of ten where it would be long. NaN is a dash.
pub fn rounded(number: f64) -> String {
    let size = number.abs();
    let text = if size.is_nan() {
        "–".into()
    } else if size == 0.0 || !size.is_finite() {
        size.to_string()
    } else if (1e-4..1e5).contains(&size) {
        let decimals = (2 - size.log10().floor() as i32).max(0) as usize;
        format!("{number:.decimals$}")
    } else {
        let superscript =
            |c: char| c.to_digit(10).and_then(|d| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(d as usize)).unwrap_or('⁻');
        let power = size.log10().floor() as i32;
        let raised: String = power.to_string().chars().map(superscript).collect();
        format!("{:.2} × 10{raised}", number / 10f64.powi(power))
    };
    text.replace('-', "−")
}

/// [`rounded`], without zeros at the end of its decimals.
pub fn trimmed(number: f64) -> String {
    let text = rounded(number);
    let (figure, power) = text.split_at(text.find(' ').unwrap_or(text.len()));
    format!(
        "{}{power}",
        if figure.contains('.') { figure.trim_end_matches('0').trim_end_matches('.') } else { figure }
    )
}

/// The least of 1, 2 or 5 times a power of ten that reaches `least`.
pub fn round_step(least: f64) -> f64 {
    let power = 10f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|step| *step >= least).unwrap_or(10.0 * power)
}

/// A figure to so many significant digits, in a form that can be typed back.
pub fn significant(number: f64, digits: usize) -> String {
    let figure = float(&format!("{number:.*e}", digits - 1)).unwrap_or(number) + 0.0;
    if figure == 0.0 || (1e-4..1e7).contains(&figure.abs()) {
        figure.to_string()
    } else {
        format!("{figure:e}")
    }
}
