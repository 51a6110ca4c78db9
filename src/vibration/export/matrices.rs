//! Scripts for SciPy and MATLAB: the values and matrices by name, and then a solver from `solvers/`.

use super::statement::{Statement, describe};
use crate::export::ExportOptions;
use crate::export::text::{Identifiers, comment, number, round, sum};
use crate::vibration::system::Matrix;
use crate::vibration::{Role, Simulation};
use crate::{Diagram, Kind, Result};

/// The absolute error allowed in a step, as a part of the largest displacement.
const TOLERANCE: f64 = 1e-9;
/// Past this many radians of the fastest motion, an explicit solver is too slow.
const STIFF: f64 = 5000.0;
/// The samples from which the size of the motion is taken.
const PROBES: usize = 100;

/// How a language of matrices spells things.
pub(super) struct Language {
    comment: char,
    /// Ends a statement.
    end: &'static str,
    keywords: &'static str,
    preamble: &'static str,
    vector: fn(&[String]) -> String,
    /// Takes a list of rows.
    matrix: fn(&[Vec<String>]) -> String,
    no_columns: fn(usize) -> String,
    texts: fn(&[String]) -> String,
    /// Defines a function of `t`.
    function: fn(&str, &str) -> String,
    /// The values of `solver` for a system that is not stiff, and for one that is.
    solvers: [&'static str; 2],
    /// For a system in which every coordinate is a free mass.
    plain: &'static str,
    general: &'static str,
    ending: &'static str,
}

pub(super) const PYTHON: Language = Language {
    comment: '#',
    end: "",
    keywords: "False None True and as assert async await break class continue def del elif else except finally for \
        from global if import in is lambda nonlocal not or pass raise return try while with yield float",
    preamble: "import numpy as np\nfrom numpy import sin\nfrom scipy.integrate import solve_ivp\n",
    vector: |entries| format!("np.array([{}], float)", entries.join(", ")),
    matrix: |rows| {
        let rows: Vec<_> = rows.iter().map(|row| format!("    [{}],\n", row.join(", "))).collect();
        format!("np.array([\n{}], float)", rows.concat())
    },
    no_columns: |rows| format!("np.zeros(({rows}, 0))"),
    texts: |names| format!("[\"{}\"]", names.join("\", \"")),
    function: |name, body| format!("\n\ndef {name}(t):\n    return {body}\n\n"),
    solvers: ["\"DOP853\"", "\"Radau\""],
    plain: include_str!("solvers/plain.py.txt"),
    general: include_str!("solvers/general.py.txt"),
    ending: include_str!("solvers/ending.py.txt"),
};

pub(super) const MATLAB: Language = Language {
    comment: '%',
    end: ";",
    keywords: "break case catch classdef continue do else elseif end end_try_catch end_unwind_protect endarguments \
        endclassdef endenumeration endevents endfor endfunction endif endmethods endparfor endproperties endspmd \
        endswitch endwhile for function global if otherwise parfor persistent return spmd switch try until \
        unwind_protect unwind_protect_cleanup while ans sin zeros ode45 ode15s",
    preamble: "",
    vector: |entries| format!("[{}]", entries.join("; ")),
    matrix: |rows| {
        let rows: Vec<_> = rows.iter().map(|row| format!("    {}\n", row.join(", "))).collect();
        format!("[\n{}]", rows.concat())
    },
    no_columns: |rows| format!("zeros({rows}, 0)"),
    texts: |names| format!("{{'{}'}}", names.join("', '")),
    function: |name, body| format!("{name} = @(t) {body};"),
    solvers: ["@ode45", "@ode15s"],
    plain: include_str!("solvers/plain.m.txt"),
    general: include_str!("solvers/general.m.txt"),
    ending: include_str!("solvers/ending.m.txt"),
};

impl Language {
    /// Its keywords, and every word of our own code in it.
    fn reserved(&self) -> impl Iterator<Item = &str> {
        let lines =
            [self.keywords, self.preamble, self.plain, self.general, self.ending].into_iter().flat_map(str::lines);
        let code = lines.filter(|line| !line.trim_start().starts_with(self.comment));
        let words = code.flat_map(|line| line.split(|it: char| !it.is_ascii_alphanumeric() && it != '_'));
        // Lone letters are in texts and formats, but for the time.
        words.filter(|word| word.len() > 1).chain(["t"])
    }
}

struct Script<'a> {
    language: &'a Language,
    text: String,
}

impl Script<'_> {
    fn note(&mut self, note: &str) {
        self.text += &format!("{} {note}\n", self.language.comment);
    }

    fn section(&mut self, note: &str) {
        self.text += "\n";
        self.note(note);
    }

    fn assign(&mut self, name: &str, value: &str, note: &str) {
        let note = if note.is_empty() { String::new() } else { format!("  {} {note}", self.language.comment) };
        self.text += &format!("{name} = {value}{}{note}\n", self.language.end);
    }
}

pub(super) fn script(language: &Language, diagram: &Diagram, options: &ExportOptions) -> Result<Vec<u8>> {
    let stem = options.stem();
    // In MATLAB a variable must not hide its own script.
    let system = Statement::new(diagram, options, Identifiers::avoiding(language.reserved().chain([stem.as_str()])))?;
    let is_plain = system.model.coordinates.iter().all(|it| it.role == Role::Body);
    let mut script = Script { language, text: String::new() };
    // The title stays off the first two lines, where Python would look in it for an encoding.
    script.note("Exported by Chalkwork, in SI units. Displacements are from equilibrium, so weight plays no part.");
    script.note("A value marked ASSUMED was neither written nor typed.");
    script.note(&format!("Title: {}", comment(options.title())));
    script.text += language.preamble;
    script.text += "\n";
    for constant in &system.constants {
        let note = format!("{}, {}", constant.unit.replace('·', " "), constant.note);
        script.assign(&constant.name, &number(constant.value), &note);
    }
    matrices(&mut script, &system);
    excitation(&mut script, &system, is_plain);
    if !is_plain {
        massless(&mut script, &system);
    }
    script.text += "\n";
    script.assign("duration", &number(system.duration), "s");
    script.assign("samples", &system.samples.to_string(), "");
    let is_stiff = system.dynamics.rate * system.duration > STIFF;
    script.assign("solver", language.solvers[usize::from(is_stiff)], "");
    script.assign("tolerance", &number(tolerance(&system, diagram, options)?), "absolute");
    script.text += if is_plain { language.plain } else { language.general };
    Ok((script.text + language.ending).into())
}

impl Statement {
    fn column(&self, language: &Language, entry: impl Fn(usize) -> String) -> String {
        (language.vector)(&(0..self.coordinates.len()).map(entry).collect::<Vec<_>>())
    }
}

fn matrices(script: &mut Script, system: &Statement) {
    let (language, size) = (script.language, system.coordinates.len());
    script.section("The coordinates x:");
    for (name, coordinate) in system.coordinates.iter().zip(&system.model.coordinates) {
        script.note(&format!("  {name}: {}", describe(coordinate)));
    }
    script.assign("names", &(language.texts)(&system.coordinates), "");
    script.section("masses x'' + damping x' + stiffness x = force(t)");
    script.assign("masses", &system.column(language, |i| system.masses[i].clone().unwrap_or("0".into())), "");
    for (name, kind) in [("damping", Kind::Damper), ("stiffness", Kind::Spring)] {
        let entry =
            |row: usize, i: usize| sum(system.links(kind).map(|it| (it.stretch[row] * it.stretch[i], &it.name)));
        let rows: Vec<Vec<_>> = (0..size).map(|row| (0..size).map(|column| entry(row, column)).collect()).collect();
        script.assign(name, &(language.matrix)(&rows), "");
    }
}

fn excitation(script: &mut Script, system: &Statement, is_plain: bool) {
    let (language, coordinates) = (script.language, &system.model.coordinates);
    let drive = |bases| system.column(language, |i| sum(system.drive(i, bases, "t")));
    let mut functions = (language.function)("force", &drive(false)) + "\n";
    if !is_plain {
        functions = format!("{}\n{}\n", functions.trim_end(), (language.function)("base_motion", &drive(true)));
    }
    script.text += &functions;
    let assumed = if coordinates.iter().any(|it| it.assumed) { ", ASSUMED so that something moves" } else { "" };
    script.note(&format!("At time zero{assumed}"));
    script.assign("start", &system.column(language, |i| number(coordinates[i].initial)), "m");
    script.assign("start_velocity", &system.column(language, |i| number(coordinates[i].velocity)), "m/s");
    let blow = |i: usize| sum(system.blows().map(|it| (it.input.pattern[i], &it.amplitude)));
    script.assign("impulse", &system.column(language, blow), "N s");
}

fn massless(script: &mut Script, Statement { dynamics, .. }: &Statement) {
    let (language, system) = (script.language, &dynamics.system);
    let (creeping, undamped) = system.dampers.split(&system.massless());
    let columns = |matrix: &Matrix| {
        let entry = |entry: &f64| number((entry * 1e12).round() / 1e12);
        let rows: Vec<Vec<_>> = matrix.row_iter().map(|row| row.iter().map(entry).collect()).collect();
        if matrix.ncols() == 0 { (language.no_columns)(rows.len()) } else { (language.matrix)(&rows) }
    };
    script.section("A column for each massless motion: those that dampers resist, and those that only springs do");
    script.assign("creeping", &columns(&creeping), "");
    script.assign("settling", &columns(&system.springs.split(&undamped).0), "");
}

/// Small beside both the displacements and the momenta, whatever the size of the system.
fn tolerance(system: &Statement, diagram: &Diagram, options: &ExportOptions) -> Result<f64> {
    let traces = Simulation::new(diagram, &options.settings()?)?.time_response(system.duration, PROBES)?;
    let peak = traces.iter().flatten().fold(0.0, |peak, value| value.abs().max(peak));
    let (model, pace) = (&system.model, system.model.pace(&system.dynamics));
    let impedances = (0..traces.len()).map(|i| model.mass[i][i] * pace + model.damping[i][i]);
    let least = impedances.chain([pace]).filter(|&it| it > 0.0).fold(1.0, f64::min);
    Ok(round(TOLERANCE * least * if peak > 0.0 { peak } else { 1.0 }, 1))
}
