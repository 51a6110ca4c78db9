//! Ideal sources that constrain each other: loops of voltage sources, and cut sets of current sources.
//!
//! Such sources are consistent if their waveforms sum to zero. The current around the loop, or the voltage across the
//! cut, is then undetermined, and is chosen as if all of them had the same internal resistance.

use nalgebra::Complex;

use super::nodal::{Law, Number, Solution, solve};
use super::pace::magnitude;
use super::system::{Device, System, Wave};

/// Phasors sum to zero if their sum is below this fraction of the largest amplitude.
const RELATIVE_TOLERANCE: f64 = 1e-9;

/// Elements, each with the sign that it has in Kirchhoff's law for a loop or a cut set.
pub(super) type SignedElements = Vec<(usize, f64)>;

impl Wave {
    /// The complex amplitude. That of a constant is its value.
    pub fn to_phasor(self) -> Complex<f64> {
        let (sine, cosine) = if self.pace == 0.0 { (0.0, 1.0) } else { self.phase.sin_cos() };
        Complex::new(cosine, sine) * self.amplitude
    }
}

impl System {
    /// The loop that voltage source `source` closes through shorts and voltage sources of lower index, `source` first.
    pub fn find_source_loop(&self, source: usize) -> Option<SignedElements> {
        let Device::Voltage(_) = self.devices[source] else { return None };
        let passes = |other: usize| match self.devices[other] {
            Device::Voltage(_) => other < source,
            device => device == Device::Short,
        };
        let path = self.netlist.path(self.netlist.ends[source], passes)?;
        Some(std::iter::once((source, -1.0)).chain(path).collect())
    }

    /// For each group of nets that only current sources join to the rest, those sources.
    pub fn find_source_cut_sets(&self) -> Vec<SignedElements> {
        let is_current_source = |element: usize| matches!(self.devices[element], Device::Current(_));
        let sources: Vec<usize> = self.netlist.elements().filter(|&element| is_current_source(element)).collect();
        if sources.is_empty() {
            return Vec::new();
        }
        let groups =
            self.netlist.references(|element| !is_current_source(element) && self.devices[element] != Device::Open);
        let get_cut_set = |group: usize| -> SignedElements {
            let get_sign = |source: usize| {
                let [leaves, enters] = self.netlist.ends[source].map(|net| f64::from(groups[net] == group));
                leaves - enters
            };
            sources.iter().map(|&source| (source, get_sign(source))).filter(|&(_, sign)| sign != 0.0).collect()
        };
        (0..groups.len()).map(get_cut_set).filter(|cut_set| !cut_set.is_empty()).collect()
    }

    /// Whether the signed waveforms of the sources among `elements` sum to zero at all times.
    pub fn sums_to_zero(&self, elements: &[(usize, f64)]) -> bool {
        let terms = || elements.iter().filter_map(|&(element, sign)| Some((self.devices[element].wave()?, sign)));
        terms().all(|(wave, _)| {
            let same_frequency = terms().filter(|(other, _)| other.pace == wave.pace);
            let max_amplitude = same_frequency.clone().map(|(other, _)| other.amplitude.abs()).fold(0.0, f64::max);
            let sum = same_frequency.map(|(other, sign)| other.to_phasor() * sign).sum();
            magnitude(sum) <= RELATIVE_TOLERANCE * max_amplitude
        })
    }

    /// `source`, and each source of its frequency that loops or cut sets tie to it. None of them can change alone.
    pub fn find_coupled_sources(&self, source: usize) -> Vec<usize> {
        let get_frequency = |element: usize| self.devices[element].wave().map(|wave| wave.pace);
        let loops = self.netlist.elements().filter_map(|element| self.find_source_loop(element));
        let mut constraints: Vec<SignedElements> = loops.chain(self.find_source_cut_sets()).collect();
        let (mut coupled, mut pending) = (Vec::new(), vec![source]);
        while let Some(next) = pending.pop() {
            if get_frequency(next) == get_frequency(source) && !coupled.contains(&next) {
                coupled.push(next);
                let touching = constraints.extract_if(.., |members| members.iter().any(|member| member.0 == next));
                pending.extend(touching.flatten().map(|member| member.0));
            }
        }
        coupled
    }

    /// Shifts the potentials of each group of nets that only current sources reach, so that those share the voltage.
    /// No current changes, and no voltage across another element that conducts.
    pub fn share_cut_set_voltages<T: Number>(&self, solution: &mut Solution<T>) {
        let netlist = &self.netlist;
        let laws = netlist.elements().map(|element| match self.devices[element] {
            Device::Current(_) => Law::norton(T::one(), T::zero()),
            Device::Open => Law::current(T::zero()),
            _ => Law::voltage(solution.across(netlist.ends[element])),
        });
        if let Some(shared) = solve(netlist.nets.len(), &netlist.ends, &laws.collect::<Vec<_>>()) {
            solution.potentials = shared.potentials;
        }
    }
}
