//! A SPICE netlist with an operating point, a transient and a sweep.

use std::f64::consts::TAU;

use nalgebra::Complex;

use crate::circuit::diode::{LEAKAGE, SATURATION_CURRENT, SERIES_RESISTANCE};
use crate::circuit::pace::{magnitude, poles_either_way, quality};
use crate::circuit::system::{Device, System, Wave};
use crate::circuit::{Simulation, sweep};
use crate::export::ExportOptions;
use crate::export::text::{Identifiers, comment, identifier, number, round};
use crate::{Diagram, Result};

/// The resistor in series with each source of a loop is this share of the least one. The resistor across each source
/// of a cut set is the largest one divided by it.
const PARTING_SHARE: f64 = 1e-6;
/// The resistor that gives a floating piece a voltage, in Ω. No current flows in it.
const TIE_OHMS: f64 = 1e9;
/// SPICE needs a resistance in each loop and across each cut. They are given a time constant of this many durations.
const LEAK_DURATIONS: f64 = 1e5;
/// The least and the most steps of the transient. SPICE's own choice misses by several percent on ringing.
const STEPS: [f64; 2] = [8000.0, 200_000.0];
/// Gear's method lags by (ωh)² / 3 in each radian of ringing. This much is allowed in all, in radians.
const PHASE_LAG: f64 = 0.002;
/// Gear's method does not ring where a diode lets go of an inductor. SPICE's own absolute tolerances lie below the
/// rounding error of a large capacitor's current, and of a voltage between blocking diodes, and it then gives up on a
/// plain bridge rectifier.
const OPTIONS: &str = ".options method=gear reltol=1e-5 abstol=1e-9 vntol=1e-4 pivrel=0.5 itl4=100";
const POINTS_PER_DECADE: usize = 20;

pub(super) fn netlist(diagram: &Diagram, options: &ExportOptions) -> Result<Vec<u8>> {
    let simulation = Simulation::new(diagram, &options.settings()?)?;
    let (duration, samples) = options.span(simulation.model().playback_rate);
    let system = &simulation.system;
    let mut deck = Deck::new(system, duration);
    // The first line is the title, and as a comment it cannot be taken for a command.
    deck.lines.push(format!("* {}", comment(options.title())));
    deck.lines.push("* Written by Chalkwork. Run it with: ngspice -b FILE".into());
    system.netlist.elements().for_each(|element| deck.element(element));
    deck.tie_pieces();
    deck.analyses(duration, samples);
    Ok((deck.lines.join("\n") + "\n").into_bytes())
}

struct Deck<'a> {
    system: &'a System,
    /// SPICE ignores case, so nodes are given out in small letters, and devices in capitals.
    names: Identifiers,
    nodes: Vec<String>,
    lines: Vec<String>,
    parting_ohms: f64,
    shunt_ohms: f64,
    /// For each element, its complex amplitude in the AC sweep.
    drives: Vec<Complex<f64>>,
    leak_seconds: f64,
}

impl<'a> Deck<'a> {
    fn new(system: &'a System, duration: f64) -> Self {
        let netlist = &system.netlist;
        let mut names = Identifiers::avoiding(["gnd", "time", "frequency", "temper", "all", "ac", "dc"]);
        let mut name = |id: &String| names.unique(identifier(id).unwrap_or("n".into()).to_lowercase());
        let reference = netlist.ends.iter().flatten().min();
        let nodes =
            (0..).zip(&netlist.nets).map(|(net, id)| if Some(&net) == reference { "0".into() } else { name(id) });
        let nodes = nodes.collect();
        let ohms = system.devices.iter().filter_map(|device| match device {
            Device::Resistor(ohms) => Some(*ohms),
            Device::Diode => Some(SERIES_RESISTANCE),
            _ => None,
        });
        let parting_ohms = round(PARTING_SHARE * ohms.clone().reduce(f64::min).unwrap_or(1.0), 1);
        let shunt_ohms = round(ohms.reduce(f64::max).map_or(TIE_OHMS, |ohms| ohms / PARTING_SHARE), 1);
        let drives =
            sweep::inputs(system).first().and_then(|&input| sweep::get_drives(system, input)).unwrap_or_default();
        Self {
            system,
            names,
            nodes,
            lines: Vec::new(),
            parting_ohms,
            shunt_ohms,
            drives,
            leak_seconds: LEAK_DURATIONS * duration,
        }
    }

    /// A device's name must start with the letter of its kind.
    fn device(&mut self, letter: char, name: &str) -> String {
        let name = identifier(name).unwrap_or_default().to_uppercase();
        self.names.unique(if name.starts_with(letter) { name } else { format!("{letter}{name}") })
    }

    fn element(&mut self, element: usize) {
        let System { netlist, devices, numbers } = self.system;
        let (drawn, device) = (&netlist.network.elements[element], devices[element]);
        // SPICE's own switch is not ideal, and ngspice forgets its state in a sweep. A source of 0 V is exact.
        let is_contact = matches!(device, Device::Short | Device::Open);
        let letter = if is_contact { 'V' } else { drawn.kind.id_letter().to_ascii_uppercase() };
        let name = self.device(letter, &netlist.network.name_of(&drawn.id).to_string());
        let [from, mut to] = netlist.ends[element].map(|net| self.nodes[net].clone());
        let helper = self.helper(element, &name, &from, &mut to);
        let initial = number(self.system.initial()[element]);
        let value = match device {
            Device::Resistor(ohms) => number(ohms),
            Device::Capacitor(size) | Device::Inductor(size) => format!("{} IC={initial}", number(size)),
            Device::Diode => "silicon".into(),
            Device::Voltage(wave) | Device::Current(wave) => {
                source(wave, self.drives.get(element).copied().unwrap_or_default())
            }
            Device::Short => "DC 0 ; closed: start this line with * to open it".into(),
            Device::Open => "DC 0 ; open: take away the * to close it".into(),
        };
        let lists = [("value", &numbers.parameters), ("frequency", &numbers.frequencies), ("start", &numbers.initial)];
        let assumed = lists.iter().filter(|(_, list)| list.iter().any(|it| it.id == drawn.id && it.assumed));
        let assumed = assumed.map(|it| it.0).collect::<Vec<_>>().join(" and ");
        let note = if assumed.is_empty() { assumed } else { format!(" ; {assumed} assumed") };
        let star = if device == Device::Open { "* " } else { "" };
        self.lines.push(format!("{star}{name} {from} {to} {value}{note}"));
        self.lines.extend(helper);
    }

    /// Holds the reference of each piece that nothing joins to the ground at zero.
    fn tie_pieces(&mut self) {
        let System { netlist, devices, .. } = self.system;
        for (net, reference) in netlist.references(|it| devices[it] != Device::Open).into_iter().enumerate() {
            let node = self.nodes[net].clone();
            if net == reference && node != "0" {
                let tie = self.device('R', &format!("tie_{node}"));
                self.lines.push(format!("{tie} {node} 0 {} ; gives SPICE a DC path", number(TIE_OHMS)));
            }
        }
    }

    /// The resistor without which SPICE's matrix would be singular, if there is need. One in series moves `to`.
    ///
    /// They are in proportion, so that capacitors share a voltage and inductors a current as the ideal ones do.
    fn helper(&mut self, element: usize, name: &str, from: &str, to: &mut String) -> Option<String> {
        let System { netlist, devices, .. } = self.system;
        let is_stiff = |other: usize| devices[other].is_lossless();
        let is_source = |other: usize| matches!(devices[other], Device::Voltage(_) | Device::Short);
        let is_path = |other: usize| devices[other].conducts();
        let ohms = match devices[element] {
            Device::Capacitor(farads) if !netlist.is_bypassed(element, is_path) => {
                let (leak, ohms) =
                    (self.device('R', &format!("leak_{name}")), number(round(self.leak_seconds / farads, 6)));
                return Some(format!("{leak} {from} {to} {ohms} ; gives SPICE a DC path"));
            }
            Device::Current(_)
                if !netlist.is_bypassed(element, |it| !matches!(devices[it], Device::Current(_) | Device::Open)) =>
            {
                let (shunt, ohms) = (self.device('R', &format!("cut_{name}")), number(self.shunt_ohms));
                return Some(format!("{shunt} {from} {to} {ohms} ; gives SPICE a DC path"));
            }
            Device::Inductor(henries) if netlist.is_bypassed(element, is_stiff) => {
                round(henries / self.leak_seconds, 6)
            }
            _ if is_source(element) && netlist.is_bypassed(element, is_source) => self.parting_ohms,
            _ => return None,
        };
        let end = std::mem::replace(to, self.names.unique(format!("{name}_inner").to_lowercase()));
        Some(format!(
            "{} {to} {end} {} ; breaks a loop with no resistance",
            self.device('R', &format!("loop_{name}")),
            number(ohms)
        ))
    }

    fn analyses(&mut self, duration: f64, samples: usize) {
        let system = self.system;
        if system.devices.contains(&Device::Diode) {
            self.lines.push(format!(
                ".model silicon D(IS={} RS={})",
                number(SATURATION_CURRENT),
                number(SERIES_RESISTANCE)
            ));
        }
        let printed = |functions: &[&str]| {
            let nodes = self.nodes.iter().filter(|node| *node != "0");
            let terms = nodes.flat_map(|node| functions.iter().map(move |function| format!(" {function}({node})")));
            terms.collect::<String>()
        };
        let [step, end, longest] =
            [duration / (samples - 1) as f64, duration, round(longest_step(system, duration), 2)].map(number);
        let mut lines = vec![format!("{OPTIONS} gmin={}", number(LEAKAGE)), ".op".into()];
        // Without it, ngspice keeps a node for only one of the analyses that print it.
        lines.push(".save all".into());
        lines.extend([format!(".tran {step} {end} 0 {longest} uic"), format!(".print tran{}", printed(&["v"]))]);
        if !self.drives.is_empty() {
            let [low, high] = sweep::range(system).map(|hertz| number(round(hertz, 2)));
            lines.extend([
                format!(".ac dec {POINTS_PER_DECADE} {low} {high}"),
                format!(".print ac{}", printed(&["vm", "vp"])),
            ]);
        }
        self.lines.extend(lines.into_iter().chain([".end".into()]));
    }
}

/// Short enough for each sine, and for each mode for as long as it rings.
fn longest_step(system: &System, duration: f64) -> f64 {
    let ringing = poles_either_way(system, &system.devices).into_iter().filter(|&pole| quality(pole) > 1.0);
    let ringing = ringing.map(|pole| (magnitude(pole), (magnitude(pole) * duration).min(2.0 * quality(pole))));
    let steps = ringing.chain(system.paces().map(|pace| (pace, 1.0)));
    let shortest = steps.map(|(pace, radians)| (3.0 * PHASE_LAG / radians).sqrt() / pace).fold(duration, f64::min);
    shortest.clamp(duration / STEPS[1], duration / STEPS[0])
}

/// `drive` is the source's complex amplitude in the AC sweep.
fn source(wave: Wave, drive: Complex<f64>) -> String {
    let swept = match drive {
        Complex::ZERO => String::new(),
        Complex::ONE => " AC 1".into(),
        _ => format!(" AC {} {}", number(magnitude(drive)), number(drive.im.atan2(drive.re).to_degrees())),
    };
    let [amplitude, hertz, degrees] = [wave.amplitude, wave.pace / TAU, wave.phase.to_degrees()].map(number);
    if wave.pace == 0.0 {
        format!("DC {amplitude}{swept}")
    } else {
        format!("DC 0{swept} SIN(0 {amplitude} {hertz} 0 0 {degrees})")
    }
}
