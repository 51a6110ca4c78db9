//! Everything that can go wrong, each with a code that programs can rely on.

/// Why a call was refused.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Error {
    /// The strokes or pixels make no sense, such as a NaN point or a buffer of the wrong length.
    #[error("{0}")]
    InvalidSketch(String),
    /// A file could not be read or decoded.
    #[error("{0}")]
    UnreadableFile(String),
    /// An option, a value or a network is malformed.
    #[error("{0}")]
    InvalidArgument(String),
    /// The input is past a stated limit.
    #[error("{0}")]
    TooLarge(String),
    /// A neural network failed to load or run.
    #[error("the model failed: {0}")]
    Model(String),
}

impl Error {
    /// A stable name for the kind of error.
    pub fn code(&self) -> &'static str {
        match self {
            Self::InvalidSketch(_) => "invalid-sketch",
            Self::UnreadableFile(_) => "unreadable-file",
            Self::InvalidArgument(_) => "invalid-argument",
            Self::TooLarge(_) => "too-large",
            Self::Model(_) => "model",
        }
    }
}

/// The result of a call that can be refused.
pub type Result<T> = std::result::Result<T, Error>;

/// A number for a message, as people write it: `-5`, `0.25`, `2.5×10⁻⁹`, `10¹²`.
pub(crate) fn format_number(value: f64) -> String {
    if value.is_infinite() {
        return if value > 0.0 { "infinity" } else { "-infinity" }.into();
    }
    let rounded = crate::export::text::round(value, 12);
    let scientific = format!("{rounded:e}");
    let is_plain = rounded == 0.0 || (1e-4..1e7).contains(&rounded.abs());
    let Some((mantissa, exponent)) = scientific.split_once('e').filter(|_| !is_plain) else {
        return rounded.to_string();
    };
    let superscript = |sign: char| sign.to_digit(10).and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize));
    let exponent: String = exponent.chars().map(|sign| superscript(sign).unwrap_or('⁻')).collect();
    match mantissa {
        "1" => format!("10{exponent}"),
        _ => format!("{mantissa}×10{exponent}"),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_formatted_without_e_notation() {
        let values = [-5.0, -0.0, 0.1 + 0.2, 4700.0, 2.5e-9, 1e12, -1e12, f64::NAN, f64::NEG_INFINITY];
        let expected = ["-5", "0", "0.3", "4700", "2.5×10⁻⁹", "10¹²", "-1×10¹²", "NaN", "-infinity"];
        assert_eq!(values.map(super::format_number), expected);
    }
}
