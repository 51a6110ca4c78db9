//! A diagram as a file for other programs: a picture, a table of results, or a model that runs.
//!
//! A format is a variant of [`Format`], and an entry among the `WRITERS` of each domain that has it.

pub(crate) mod csv;
pub(crate) mod picture;
pub(crate) mod quantity;
pub(crate) mod text;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tsify::Tsify;

use crate::{Diagram, Domain, Error, Result, circuit, linkage, vibration};

/// How long results last unless the options say, in seconds of watching: as long as the app's plot.
const WATCHED_SECONDS: f64 = 8.0;
const USUAL_SAMPLES: usize = 801;
/// The most moments in a table of results.
pub const MAX_SAMPLES: usize = vibration::MAX_SAMPLES;

/// A kind of file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    /// The diagram redrawn with textbook symbols.
    Svg,
    /// The same, as pixels.
    Png,
    /// The results of its simulation.
    Csv,
    /// A script for SciPy.
    Python,
    /// A script for MATLAB or Octave.
    Matlab,
    /// A model that needs no library.
    Modelica,
    /// An MJCF model.
    Mujoco,
    /// A netlist with an operating point, a transient and a sweep.
    Spice,
}

/// How a format is named.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FormatInfo {
    /// What to ask [`export`] for.
    pub format: Format,
    /// For a menu.
    pub label: &'static str,
    /// Without the dot.
    pub extension: &'static str,
    /// Such as `image/png`.
    pub media_type: &'static str,
}

impl Format {
    /// Its names.
    pub fn about(self) -> FormatInfo {
        let (label, extension, media_type) = match self {
            Self::Svg => ("Clean diagram as SVG", "svg", "image/svg+xml"),
            Self::Png => ("Clean diagram as PNG", "png", "image/png"),
            Self::Csv => ("Results as CSV", "csv", "text/csv"),
            Self::Python => ("Python (SciPy)", "py", "text/x-python"),
            Self::Matlab => ("MATLAB or Octave", "m", "text/x-matlab"),
            Self::Modelica => ("Modelica", "mo", "text/x-modelica"),
            Self::Mujoco => ("MuJoCo", "xml", "application/xml"),
            Self::Spice => ("SPICE netlist", "cir", "text/x-spice"),
        };
        FormatInfo { format: self, label, extension, media_type }
    }
}

/// What goes into a file besides the diagram.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct ExportOptions {
    /// The settings of the domain's simulation.
    #[tsify(type = "object")]
    pub settings: Map<String, Value>,
    /// How long to simulate, in seconds.
    pub duration: Option<f64>,
    /// At how many evenly spaced times, from zero to the duration.
    pub samples: Option<usize>,
    /// Names the file and the model.
    pub title: Option<String>,
}

impl ExportOptions {
    pub(crate) fn settings<T: DeserializeOwned>(&self) -> Result<T> {
        crate::board::read_fields(&self.settings, "settings")
    }

    /// The duration and the number of samples, for a simulation that is played at this rate.
    pub(crate) fn span(&self, playback_rate: f64) -> (f64, usize) {
        (self.duration.unwrap_or(WATCHED_SECONDS * playback_rate), self.samples.unwrap_or(USUAL_SAMPLES))
    }

    pub(crate) fn title(&self) -> &str {
        self.title.as_deref().map(str::trim).filter(|title| !title.is_empty()).unwrap_or("Diagram")
    }

    /// The title as a name that suits a file and every language: MATLAB and Modelica need the two to be the same.
    /// Its capital keeps a script from hiding a keyword, or a module or function that it uses.
    pub(crate) fn stem(&self) -> String {
        let mut stem = text::identifier(self.title()).unwrap_or_else(|| "Diagram".into());
        stem[..1].make_ascii_uppercase();
        if ["Real", "Integer", "Boolean", "String"].contains(&stem.as_str()) { stem + "_" } else { stem }
    }

    /// The name of the file without its extension. It keeps the letters of any script, unless it must equal the stem.
    fn get_file_stem(&self, format: Format) -> String {
        let has_other_letters = self.title().contains(|it: char| it.is_alphabetic() && !it.is_ascii());
        let must_equal_stem = matches!(format, Format::Matlab | Format::Modelica);
        text::format_file_stem(self.title())
            .filter(|_| has_other_letters && !must_equal_stem)
            .unwrap_or_else(|| self.stem())
    }

    fn check(&self) -> Result<()> {
        if self.duration.is_some_and(|seconds| !(seconds > 0.0 && seconds.is_finite())) {
            return Err(Error::InvalidArgument("the duration must be a positive number of seconds".into()));
        }
        if self.samples.is_some_and(|samples| !(2..=MAX_SAMPLES).contains(&samples)) {
            return Err(Error::InvalidArgument(format!("there must be from 2 to {MAX_SAMPLES} samples")));
        }
        Ok(())
    }
}

/// A file that is ready to save.
#[derive(Debug, Clone, PartialEq)]
pub struct Export {
    /// With its extension.
    pub name: String,
    /// Such as `image/png`.
    pub media_type: &'static str,
    /// Text is in UTF-8.
    pub bytes: Vec<u8>,
}

/// Makes the contents of one kind of file.
pub(crate) type Writer = fn(&Diagram, &ExportOptions) -> Result<Vec<u8>>;

impl Domain {
    fn writers(self) -> &'static [(Format, Writer)] {
        match self {
            Self::Vibration => vibration::export::WRITERS,
            Self::Linkage => linkage::export::WRITERS,
            Self::Circuit => circuit::export::WRITERS,
        }
    }

    /// The formats that its diagrams can be exported in.
    pub fn formats(self) -> impl Iterator<Item = FormatInfo> {
        self.writers().iter().map(|(format, _)| format.about())
    }
}

/// Writes a diagram that can run in one of its domain's [formats](Domain::formats).
pub fn export(diagram: &Diagram, format: Format, options: &ExportOptions) -> Result<Export> {
    options.check()?;
    let Some((_, write)) = diagram.domain.writers().iter().find(|entry| entry.0 == format) else {
        let offered: Vec<_> = diagram.domain.formats().map(|it| format!("{:?}", it.format)).collect();
        let message = format!("a {:?} diagram exports as {}, not as {format:?}", diagram.domain, offered.join(", "));
        return Err(Error::InvalidArgument(message.to_lowercase()));
    };
    let FormatInfo { extension, media_type, .. } = format.about();
    let bytes = write(&diagram.to_page_coordinates(), options)?;
    Ok(Export { name: format!("{}.{extension}", options.get_file_stem(format)), media_type, bytes })
}
