//! Results by the ids of nets and elements.

use std::collections::BTreeMap;

use serde::Serialize;
use tsify::Tsify;

use super::netlist::Netlist;
use super::nodal::{Number, Solution};

/// Something of every voltage and current: a number, its course in time, or its gain.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Readings<T> {
    /// Of each net above the reference, and of each element from its first node to its second.
    #[tsify(type = "Record<string, T>")]
    pub voltages: BTreeMap<String, T>,
    /// Through each element, from its first node to its second.
    #[tsify(type = "Record<string, T>")]
    pub currents: BTreeMap<String, T>,
}

impl<T> Readings<T> {
    /// `gather` gets each quantity's values in all the solutions.
    pub(super) fn of<N: Number>(netlist: &Netlist, solutions: &[Solution<N>], gather: impl Fn(Vec<N>) -> T) -> Self {
        let entry =
            |id: &str, read: &dyn Fn(&Solution<N>) -> N| (id.into(), gather(solutions.iter().map(read).collect()));
        let nets = netlist.nets.iter().enumerate().map(|(net, id)| entry(id, &|it| it.potentials[net]));
        let drops =
            netlist.elements().map(|element| entry(netlist.id(element), &|it| it.across(netlist.ends[element])));
        let currents = netlist.elements().map(|element| entry(netlist.id(element), &|it| it.currents[element]));
        Self { voltages: nets.chain(drops).collect(), currents: currents.collect() }
    }
}

impl Readings<f64> {
    pub(super) fn at(netlist: &Netlist, solution: &Solution<f64>) -> Self {
        // Adding zero turns minus zero into zero.
        Self::of(netlist, std::slice::from_ref(solution), |values| values[0] + 0.0)
    }
}
