//! What the detector can say about a place on the page.

/// The detector redraws a sketch as a schematic: bodies and walls as areas, and everything thin as a band along its
/// middle. Two parts are connected where their classes touch. A new domain adds its classes here.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[repr(u8)]
pub enum Class {
    /// Nothing, or something that is none of the others.
    Paper,
    /// Handwriting or print.
    Text,
    /// Text that names a force. It is all that tells some arrows apart.
    ForceText,
    /// An arrow for a displacement, a dimension, an axis or gravity.
    Arrow,
    /// A force's arrow.
    Force,
    /// A plain line that connects parts, bridged over any gap.
    Lead,
    /// A wall or floor, with its hatching.
    Ground,
    /// The area of a body.
    Mass,
    /// The axis of a spring.
    Spring,
    /// The axis of a damper.
    Damper,
    /// The area of a slider's block or a roller support.
    Block,
    /// The middle of a bar, from pin to pin.
    Bar,
    /// A disc on a moving joint, whether or not a pin is drawn there.
    Pivot,
    /// A disc on a pin that is fixed to the ground.
    FixedPin,
    /// A disc on a slider's pin. Its axis is that of the guide.
    Slider,
    /// The axis of a resistor.
    Resistor,
    /// The axis of a capacitor.
    Capacitor,
    /// The axis of an inductor.
    Inductor,
    /// The gap of an open switch.
    Switch,
    /// The axis of a closed switch.
    ClosedSwitch,
    /// The axis of an AC source.
    AcSource,
    /// The axis of a diode, from anode to cathode.
    Diode,
    /// The axis of a voltage source or a battery, from plus to minus.
    VoltageSource,
    /// The axis of a current source, along its arrow.
    CurrentSource,
    /// A circuit symbol that is none of these: a lamp, a meter, a transistor.
    UnknownPart,
    /// A circuit's ground, pointing away from its wire.
    Earth,
    /// A disc where two wires pass without joining.
    Crossing,
    /// The axis of an LED, from anode to cathode.
    Led,
    /// The axis of a Zener diode, from anode to cathode.
    Zener,
    /// The axis of a voltmeter or an ammeter.
    Meter,
    /// The axis of a controlled voltage source, from plus to minus.
    ControlledVoltageSource,
    /// The axis of a controlled current source, along its arrow.
    ControlledCurrentSource,
    /// The area of an op-amp.
    OpAmp,
    /// The area of an NPN transistor.
    Npn,
    /// The area of a PNP transistor.
    Pnp,
    /// The area of an n-channel MOSFET.
    Nmos,
    /// The area of a p-channel MOSFET.
    Pmos,
    /// A disc on an op-amp's inverting input, a base or a gate.
    ControlPort,
    /// A disc on an op-amp's non-inverting input, an emitter or a MOSFET's source.
    ReferencePort,
    /// A disc on an op-amp's output, a collector or a drain.
    OutputPort,
    /// The area of a rigid link that rotates in a multibody system: a lever, a plate, or the rod of a pendulum on a cart.
    Rod,
    /// The area of a pulley, a drum or a rolling disc.
    Disc,
    /// The middle of a rope.
    Rope,
    /// The area of a rotor or a gear in a torsional system.
    Inertia,
    /// The axis of a rigid shaft.
    Shaft,
    /// The axis of a flexible shaft, or a disc on a spiral spring.
    TorsionSpring,
    /// A torque's arrow.
    Torque,
    /// The area of a block or a gain triangle in a block diagram.
    TransferBlock,
    /// The area of a summing junction.
    Sum,
    /// A straight run of a block diagram's wire, in the direction of its signal.
    Signal,
    /// The body of a figure that no domain states: a beam, a free body, a tank.
    OutOfScope,
}

impl Class {
    /// The number of leading classes that some domain reads. A map stores only these, since its size sets its speed.
    pub const READ_COUNT: usize = Self::Crossing as usize + 1;

    /// The kinds of joint. They share one disc, so that doubt about the kind never hides the joint.
    pub const JOINTS: [Self; 3] = [Self::Pivot, Self::FixedPin, Self::Slider];

    /// The symbols that stand between two of a circuit's wires.
    pub const COMPONENTS: [Self; 10] = [
        Self::Resistor,
        Self::Capacitor,
        Self::Inductor,
        Self::Switch,
        Self::ClosedSwitch,
        Self::AcSource,
        Self::Diode,
        Self::VoltageSource,
        Self::CurrentSource,
        Self::UnknownPart,
    ];

    /// Those whose direction matters.
    pub const POLAR: [Self; 3] = [Self::Diode, Self::VoltageSource, Self::CurrentSource];

    /// Every class, in the order of the model's channels.
    pub const ALL: [Self; 51] = [
        Self::Paper,
        Self::Text,
        Self::ForceText,
        Self::Arrow,
        Self::Force,
        Self::Lead,
        Self::Ground,
        Self::Mass,
        Self::Spring,
        Self::Damper,
        Self::Block,
        Self::Bar,
        Self::Pivot,
        Self::FixedPin,
        Self::Slider,
        Self::Resistor,
        Self::Capacitor,
        Self::Inductor,
        Self::Switch,
        Self::ClosedSwitch,
        Self::AcSource,
        Self::Diode,
        Self::VoltageSource,
        Self::CurrentSource,
        Self::UnknownPart,
        Self::Earth,
        Self::Crossing,
        Self::Led,
        Self::Zener,
        Self::Meter,
        Self::ControlledVoltageSource,
        Self::ControlledCurrentSource,
        Self::OpAmp,
        Self::Npn,
        Self::Pnp,
        Self::Nmos,
        Self::Pmos,
        Self::ControlPort,
        Self::ReferencePort,
        Self::OutputPort,
        Self::Rod,
        Self::Disc,
        Self::Rope,
        Self::Inertia,
        Self::Shaft,
        Self::TorsionSpring,
        Self::Torque,
        Self::TransferBlock,
        Self::Sum,
        Self::Signal,
        Self::OutOfScope,
    ];
}

/// The pixels of a view to each side of a classified cell.
pub const CELL: u32 = 2;
