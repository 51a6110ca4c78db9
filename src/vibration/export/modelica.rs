//! A Modelica model that needs no library: a force for each spring and damper, and a balance for each coordinate.

use super::statement::{Link, Statement, describe};
use crate::export::ExportOptions;
use crate::export::text::{Identifiers, comment, number, sum};
use crate::vibration::system::{Matrix, Vector};
use crate::vibration::{Role, simulation};
use crate::{Diagram, Kind, Result};

const RESERVED: &str = "algorithm and annotation block break class connect connector constant constrainedby der \
    discrete each else elseif elsewhen encapsulated end enumeration equation expandable extends external false final \
    flow for function if import impure in initial inner input loop model not operator or outer output package \
    parameter partial protected public pure record redeclare replaceable return stream then true type when while \
    within time sin Real Integer Boolean String";
/// A stretch that is within this of a sum of others is that sum. The entries are direction cosines.
const DEPENDENT: f64 = 1e-7;

struct Writer<'a> {
    system: &'a Statement,
    names: Identifiers,
    declarations: String,
    equations: String,
}

pub(super) fn model(diagram: &Diagram, options: &ExportOptions) -> Result<Vec<u8>> {
    let name = options.stem();
    let reserved = Identifiers::avoiding(RESERVED.split_whitespace().chain([name.as_str()]));
    let mut system = Statement::new(diagram, options, reserved)?;
    let names = std::mem::replace(&mut system.names, Identifiers::avoiding([]));
    let mut writer = Writer { system: &system, names, declarations: String::new(), equations: String::new() };
    let start = simulation::start(&system.model, &system.dynamics);
    writer.parameters();
    let velocities = writer.coordinates(&start.displacements, &start.velocities);
    let forces = writer.forces(&velocities, &start.displacements);
    writer.balances(&velocities, &forces);

    let Writer { declarations, equations, .. } = writer;
    let (duration, interval) = (number(system.duration), number(system.duration / (system.samples - 1) as f64));
    let text = format!(
        "// Exported by Chalkwork. Displacements are from equilibrium, so weight plays no part.
// A value marked ASSUMED was neither written nor typed.
model {name} {}
{declarations}equation
{equations}  annotation(experiment(StopTime = {duration}, Interval = {interval}, Tolerance = 1e-8));
end {name};
",
        quoted(options.title())
    );
    Ok(text.into())
}

impl Writer<'_> {
    fn parameters(&mut self) {
        for it in &self.system.constants {
            let (name, value, unit) = (&it.name, number(it.value), it.unit.replace('·', "."));
            // A blow is over by time zero, so a parameter for it would change nothing.
            self.declarations += &if self.system.blows().any(|blow| blow.amplitude == it.name) {
                format!("  // The start values include the impulse {name} = {value} {unit}: {}\n", it.note)
            } else {
                format!("  parameter Real {name}(unit = \"{unit}\") = {value} {};\n", quoted(&it.note))
            };
        }
    }

    /// Declares a variable. One with a `start` is a state.
    fn declare(&mut self, name: &str, unit: &str, start: Option<f64>, note: &str) {
        let start = start.map(|value| format!(", start = {}, fixed = true", number(value))).unwrap_or_default();
        self.declarations += &format!("  Real {name}(unit = \"{unit}\"{start}) {};\n", quoted(note));
    }

    fn equate(&mut self, left: &str, right: &str) {
        self.equations += &format!("  {left} = {right};\n");
    }

    /// Returns the velocity of each coordinate. That of a massless point is never needed.
    fn coordinates(&mut self, displacements: &Vector, velocities: &Vector) -> Vec<Option<String>> {
        let system = self.system;
        let each = system.coordinates.iter().zip(&system.model.coordinates).enumerate();
        each.map(|(i, (name, coordinate))| {
            let assumed = if coordinate.assumed { ", with an ASSUMED start" } else { "" };
            let start = (coordinate.role == Role::Body).then_some(displacements[i]);
            self.declare(name, "m", start, &(describe(coordinate) + assumed));
            match coordinate.role {
                Role::Junction => None,
                Role::Base => {
                    self.equate(name, &sum(system.drive(i, true, "time")));
                    Some(format!("der({name})"))
                }
                Role::Body => {
                    let velocity = self.names.unique(format!("{name}_velocity"));
                    self.declare(&velocity, "m/s", Some(velocities[i]), &format!("velocity of {name}"));
                    self.equate(&format!("der({name})"), &velocity);
                    Some(velocity)
                }
            }
        })
        .collect()
    }

    /// Returns the name of each link's tension.
    ///
    /// Massless points move only as far as dampers let them, so the states are the stretches of those dampers, less
    /// any that the others decide. A tool cannot find that by itself where dampers form a loop.
    fn forces(&mut self, velocities: &[Option<String>], start: &Vector) -> Vec<String> {
        let system = self.system;
        let massless = system.dynamics.system.massless();
        let row = |link: &Link| Vector::from_column_slice(&link.stretch);
        let mut states: Vec<(String, Vector)> = Vec::new();
        let mut forces = Vec::new();
        for link in &system.links {
            let stretch = sum(link.stretch.iter().copied().zip(&system.coordinates));
            let acting = if link.kind == Kind::Spring {
                stretch
            } else if link.value == 0.0 && massless.tr_mul(&row(link)).norm() > 0.0 {
                "0".into()
            } else {
                if shares(&states, &row(link), &massless).is_none() {
                    let state = self.names.unique(format!("{}_stretch", link.name));
                    self.declare(&state, "m", Some(row(link).dot(start)), &format!("stretch of {}", link.name));
                    self.equate(&state, &stretch);
                    states.push((state, row(link)));
                }
                let shares = shares(&states, &row(link), &massless).unwrap_or_default();
                let rest = states.iter().zip(&shares).fold(row(link), |rest, (state, &share)| rest - &state.1 * share);
                let of_states = shares.iter().zip(&states).map(|(&share, state)| (share, format!("der({})", state.0)));
                let of_others = rest.iter().zip(velocities).filter_map(|(&part, it)| Some((part, it.clone()?)));
                sum(of_states.chain(of_others).filter(|term| term.0.abs() > DEPENDENT))
            };
            let force = self.names.unique(format!("{}_force", link.name));
            let is_bare = !acting.contains([' ', '-']);
            self.declare(&force, "N", None, &format!("tension in {}", link.name));
            self.equate(&force, &format!("{}*{}", link.name, if is_bare { acting } else { format!("({acting})") }));
            forces.push(force);
        }
        forces
    }

    fn balances(&mut self, velocities: &[Option<String>], forces: &[String]) {
        let system = self.system;
        for (i, coordinate) in system.model.coordinates.iter().enumerate().filter(|it| it.1.role != Role::Base) {
            let pulls = system.links.iter().zip(forces).map(|(link, force)| (-link.stretch[i], force.clone()));
            let total = sum(system.drive(i, false, "time").into_iter().chain(pulls));
            match (&system.masses[i], &velocities[i]) {
                (Some(mass), Some(velocity)) => self.equate(&format!("{mass}*der({velocity})"), &total),
                // Nothing acts on it, so it stays where it is.
                _ if system.links.iter().all(|link| link.stretch[i] * link.value == 0.0) => {
                    self.equate(&system.coordinates[i], &number(coordinate.initial));
                }
                _ => self.equate("0", &total),
            }
        }
    }
}

/// The multiples of the states' stretches that add up to `stretch` in the massless coordinates, if any do.
fn shares(states: &[(String, Vector)], stretch: &Vector, massless: &Matrix) -> Option<Vec<f64>> {
    let basis = massless.tr_mul(&Matrix::from_fn(stretch.len(), states.len(), |row, state| states[state].1[row]));
    let wanted = massless.tr_mul(stretch);
    let shares = basis.tr_mul(&basis).cholesky()?.solve(&basis.tr_mul(&wanted));
    ((basis * &shares - wanted).norm() < DEPENDENT).then(|| shares.data.into())
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", comment(text).replace('\\', "\\\\").replace('"', "\\\""))
}
