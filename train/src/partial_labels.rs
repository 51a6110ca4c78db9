//! Labels for real ink, each of which allows a set of classes. Their byte values follow those of the classes.

use chalkwork::detect::Class::{self, *};
use serde_json::json;

use crate::sources::Outcome;

const ANNOTATION: &[Class] = &[Paper, Text, ForceText, Arrow];
const MASS_SPRING: &[Class] = &[Force, Lead, Ground, Mass, Spring, Damper];
const PORTS: &[Class] = &[ControlPort, ReferencePort, OutputPort];
const TRANSISTORS: &[Class] = &[Npn, Pnp, Nmos, Pmos];
const BLOCK_DIAGRAM: &[Class] = &[Lead, TransferBlock, Sum, Signal];

/// What is known about a cell whose class is not.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum PartialLabel {
    /// Outside the symbols' boxes of a circuit.
    Wiring,
    /// The center of a transistor's box.
    Transistor,
    /// The center of an op-amp's box.
    Amplifier,
    /// The center of a diode's box, in a source that does not tell the kinds apart.
    AnyDiode,
    /// A page of process diagrams.
    ProcessDiagram,
    // A figure of which only the category is known.
    Circuit,
    Vibration,
    Linkage,
    Multibody,
    Torsional,
    BlockDiagram,
    BeamOrFreeBody,
}

impl PartialLabel {
    const ALL: [Self; 12] = [
        Self::Wiring,
        Self::Transistor,
        Self::Amplifier,
        Self::AnyDiode,
        Self::ProcessDiagram,
        Self::Circuit,
        Self::Vibration,
        Self::Linkage,
        Self::Multibody,
        Self::Torsional,
        Self::BlockDiagram,
        Self::BeamOrFreeBody,
    ];

    pub const fn to_byte(self) -> u8 {
        Class::ALL.len() as u8 + self as u8
    }

    fn list_classes(self) -> Vec<Class> {
        let groups: &[&[Class]] = match self {
            Self::Wiring => &[ANNOTATION, PORTS, &[Lead, Crossing]],
            Self::Transistor => &[TRANSISTORS, PORTS],
            Self::Amplifier => &[&[OpAmp], PORTS],
            Self::AnyDiode => &[&[Diode, Led, Zener]],
            Self::ProcessDiagram => &[ANNOTATION, BLOCK_DIAGRAM],
            Self::Circuit => &[
                ANNOTATION,
                &Class::COMPONENTS,
                TRANSISTORS,
                PORTS,
                &[Lead, Crossing, Earth, Led, Zener, Meter, ControlledVoltageSource, ControlledCurrentSource, OpAmp],
            ],
            Self::Vibration => &[ANNOTATION, MASS_SPRING],
            Self::Linkage => &[ANNOTATION, &Class::JOINTS, &[Force, Ground, Block, Bar, Torque]],
            Self::Multibody => &[ANNOTATION, MASS_SPRING, &[Pivot, FixedPin, Rod, Disc, Rope, TorsionSpring, Torque]],
            Self::Torsional => &[ANNOTATION, &[Lead, Ground, Damper, Inertia, Shaft, TorsionSpring, Torque]],
            Self::BlockDiagram => &[ANNOTATION, BLOCK_DIAGRAM],
            Self::BeamOrFreeBody => &[ANNOTATION, &Class::JOINTS, &[Force, Ground, Block, Torque, OutOfScope]],
        };
        groups.concat()
    }
}

/// Prints, as JSON, the names of the classes and the classes that each label byte allows.
pub fn print_table() -> Outcome<()> {
    let exact = Class::ALL.map(|class| vec![class]);
    let labels: Vec<_> = exact.into_iter().chain(PartialLabel::ALL.map(PartialLabel::list_classes)).collect();
    println!("{}", json!({ "classes": Class::ALL.as_slice(), "labels": labels }));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn label_bytes_index_the_printed_table() {
        for (index, label) in PartialLabel::ALL.into_iter().enumerate() {
            assert_eq!(usize::from(label.to_byte()), Class::ALL.len() + index);
        }
    }
}
