//! A mechanism in MuJoCo: hinged links that swing under gravity, or that a servo drives.

use kurbo::Vec2;

use super::mjcf::{Document, inertial, nest, triple};
use super::tree::Tree;
use crate::export::text::{number, round};
use crate::linkage::drive::Drive;
use crate::linkage::gravity::GRAVITY;
use crate::linkage::input::Input;
use crate::linkage::motor::{ASSUMED_SPEED, Motor};
use crate::linkage::{LinkageState, Simulation};

/// The time step, in radians of the motor or of the shortest bar's swing.
const STEP: f64 = 5e-4;
/// A motor that is slower than this, in rad/s, stands still and does not set the step.
const STILL: f64 = 1e-9;
/// The time in which a loop that has opened is closed again, in steps. MuJoCo needs at least two.
const CLOSING_STEPS: f64 = 4.0;
/// The time in which the servo follows, in steps. Its lag is the largest error of a rocking linkage.
const SERVO_STEPS: f64 = 2.0;
/// The rotor's inertia over the mechanism's, so that the load hardly disturbs the servo.
const ROTOR: f64 = 100.0;
/// A rocking servo stops this part of its range short of each limit, where it could pass to the other branch.
const SHORT_OF_LIMIT: f64 = 0.01;
/// MuJoCo needs some inertia where all of a link's mass is at one point: this part of that at a typical bar's length.
const LEAST_INERTIA: f64 = 1e-7;

struct Writer<'a, 'b> {
    document: &'b mut Document<'a>,
    tree: Tree<'a>,
    /// Of each body, and of the joint that it moves on.
    names: Vec<String>,
    /// The bodies whose joints are driven.
    driven: Vec<usize>,
    rotor: f64,
}

pub(super) fn write<'a>(document: &mut Document<'a>, simulation: &'a Simulation) {
    let (assembly, drive) = simulation.parts();
    let motor = if let Drive::Motor { motor, .. } = drive { Some(motor) } else { None };
    let input = motor.map(|motor| motor.cycle.input);
    let tree = Tree::new(assembly, input.map(Input::joint));
    let name =
        |body: &super::tree::Body| body.bars.first().map_or(&document.joints[body.origin], |&it| &document.bars[it]);
    let names = tree.bodies.iter().map(name).cloned().collect();
    let driven = input.iter().flat_map(|&input| tree.terms(input)).map(|(body, _)| body).collect();
    let lever =
        if let Some(Input::Travel { .. }) = input { 1.0 } else { assembly.skeleton.longest() * assembly.metres };
    let rotor = round(ROTOR * document.model.joints.iter().map(|it| it.mass).sum::<f64>() * lever * lever, 1);
    let speed = document.model.motor.as_ref().map_or(0.0, |it| it.speed);
    let (pace, gravity) = match drive {
        Drive::Gravity(gravity) => (gravity.pace, -GRAVITY),
        _ => (if speed.abs() < STILL { ASSUMED_SPEED } else { speed.abs() }, 0.0),
    };
    let step = round(STEP / pace, 1);

    for (joint, name) in document.model.joints.clone().iter().zip(document.joints.clone()) {
        if joint.mass > 0.0 {
            document.note(&format!("mass at {name}"), joint.mass, "kg", joint.mass_assumed);
        }
        document.sections.sensor.push(format!(r#"<framepos name="{name}" objtype="site" objname="{name}"/>"#));
    }
    let sections = &mut document.sections;
    sections.notes.push("Bars have no mass of their own. The bodies that meet at a joint share its mass.".into());
    sections.option = format!(r#"timestep="{}" integrator="RK4" gravity="0 0 {gravity}""#, number(step));
    sections.defaults.push(r#"<joint axis="0 -1 0"/>"#.into());
    sections
        .defaults
        .push(format!(r#"<equality solref="{} 1" solimp="0.9999 0.9999 0.001"/>"#, number(CLOSING_STEPS * step)));
    let mut writer = Writer { document, tree, names, driven, rotor };
    let bodies = writer.bodies(None);
    writer.document.sections.worldbody.extend(bodies);
    if let Some(motor) = motor {
        writer.motor(motor, speed, 1.0 / (SERVO_STEPS * step));
    }
    if writer.document.model.pushed || motor.is_some_and(|it| it.cycle.period.is_some()) {
        writer.start(&simulation.state());
    }
}

impl Writer<'_, '_> {
    fn bodies(&mut self, parent: Option<usize>) -> Vec<String> {
        let children: Vec<usize> = self.tree.children(parent).collect();
        children.into_iter().flat_map(|body| self.body(body)).collect()
    }

    fn body(&mut self, index: usize) -> Vec<String> {
        let (body, name, document) = (&self.tree.bodies[index], &self.names[index], &mut *self.document);
        let origin = document.place(body.origin);
        let offset = origin - body.parent.map_or(Vec2::ZERO, |it| document.place(self.tree.bodies[it].origin));
        let start = format!(r#"<body name="{name}" pos="{}">"#, triple(offset));
        let guide = document.assembly.skeleton.joints[body.origin].guide.filter(|_| body.bars.is_empty());
        let slide = guide.map(|guide| format!(r#" type="slide" axis="{}""#, triple(guide))).unwrap_or_default();
        let rotor =
            if self.driven.contains(&index) { format!(r#" armature="{}""#, number(self.rotor)) } else { "".into() };
        let mut lines = vec![format!(r#"<joint name="{name}"{slide}{rotor}/>"#), inertia(document, &self.tree, index)];
        lines.extend(guide.map(|guide| format!(r#"<geom class="block" zaxis="{}"/>"#, triple(guide.turn_90()))));
        lines.extend(body.bars.iter().map(|&bar| document.bar(bar, origin)));
        for &pin in &body.pins {
            let joint = document.joints[pin].clone();
            if self.tree.carriers[pin] == Some(index) {
                lines.push(document.site(&joint, pin, origin));
            } else if pin != body.origin {
                let loose = document.unique(format!("{joint} on {name}"));
                lines.push(document.site(&loose, pin, origin));
                document.sections.equality.push(format!(r#"<connect site1="{joint}" site2="{loose}"/>"#));
            }
        }
        lines.extend(self.bodies(Some(index)));
        nest(start, lines, "body")
    }

    /// A joint, or else a tendon that adds up several, as its tag and name.
    fn coordinate(&mut self, input: Input) -> (&'static str, String) {
        let terms = self.tree.terms(input);
        if let [(body, 1.0)] = terms[..] {
            return ("joint", self.names[body].clone());
        }
        let name = self.document.unique(format!("angle at {}", self.document.joints[input.joint()]));
        let terms = terms.iter().map(|&(body, sign)| format!(r#"<joint joint="{}" coef="{sign}"/>"#, self.names[body]));
        self.document.sections.tendon.extend(nest(format!(r#"<fixed name="{name}">"#), terms.collect(), "fixed"));
        ("tendon", name)
    }

    /// `rate` is how fast the servo follows, in 1/s.
    fn motor(&mut self, Motor { cycle, held, .. }: &Motor, speed: f64, rate: f64) {
        for &input in held {
            let (tag, name) = self.coordinate(input);
            self.document.sections.equality.push(format!(r#"<{tag} {tag}1="{name}"/>"#));
        }
        let (tag, name) = self.coordinate(cycle.input);
        let (document, friction) = (&mut *self.document, self.rotor / self.driven.len() as f64 * rate);
        let assumed = document.model.motor.as_ref().is_some_and(|it| it.assumed);
        let place = format!(
            "The motor is at {}{}.",
            document.joints[cycle.input.joint()],
            if assumed { ", ASSUMED" } else { "" }
        );
        document.sections.notes.extend([place, "It decides the motion, so there is no gravity.".into()]);
        let actuator = if cycle.period.is_some() {
            document.note("speed, to which its control adds", speed, "rad/s", speed == ASSUMED_SPEED);
            let (gain, push) = (number(friction), number(friction * speed));
            format!(
                r#"<general name="motor" {tag}="{name}" gainprm="{gain}" biastype="affine" biasprm="{push} 0 -{gain}"/>"#
            )
        } else {
            document
                .sections
                .notes
                .push("It cannot turn fully. Its control is how far it is from where it is drawn.".into());
            let [least, most] = cycle.range().map(|it| (it - cycle.start) * cycle.input.unit(document.assembly.metres));
            let margin = SHORT_OF_LIMIT * (most - least);
            let [least, most] = [(least + margin).min(0.0), (most - margin).max(0.0)].map(|it| number(round(it, 6)));
            let [kp, kv] = [friction * rate, 2.0 * friction].map(number);
            format!(r#"<position name="motor" {tag}="{name}" kp="{kp}" kv="{kv}" ctrlrange="{least} {most}"/>"#)
        };
        document.sections.actuator.push(actuator);
    }

    /// A keyframe with the velocities at time zero.
    fn start(&mut self, state: &LinkageState) {
        let (tree, document) = (&self.tree, &mut *self.document);
        let skeleton = &document.assembly.skeleton;
        let turning = |body: usize| {
            let [from, to] = skeleton.bars[*tree.bodies[body].bars.first()?].ends;
            let arm = document.place(to) - document.place(from);
            Some((state.velocities[to] - state.velocities[from]).cross(arm) / arm.length_squared())
        };
        let rate = |index: usize| {
            let body = &tree.bodies[index];
            let sliding = || state.velocities[body.origin].dot(skeleton.joints[body.origin].guide.unwrap_or_default());
            number(turning(index).map_or_else(sliding, |own| own - body.parent.and_then(turning).unwrap_or(0.0)))
        };
        let rates: Vec<String> = tree.descendants(None).into_iter().map(rate).collect();
        document.sections.keyframe.push(format!(r#"<key name="start" qvel="{}"/>"#, rates.join(" ")));
        let note = if document.model.pushed { "an ASSUMED push, since it is drawn at rest" } else { "its full speed" };
        document.sections.notes.push(format!("The keyframe \"start\" gives it {note}."));
    }
}

/// A body's share of the masses at its pins.
fn inertia(document: &Document, tree: &Tree, body: usize) -> String {
    let origin = document.place(tree.bodies[body].origin);
    let share = |&pin: &usize| {
        let sharers = tree.bodies.iter().filter(|other| other.pins.contains(&pin)).count();
        (document.model.joints[pin].mass / sharers as f64, document.place(pin) - origin)
    };
    let points: Vec<(f64, Vec2)> = tree.bodies[body].pins.iter().map(share).collect();
    let mass: f64 = points.iter().map(|point| point.0).sum();
    let centre = points.iter().fold(Vec2::ZERO, |sum, &(share, place)| sum + place * share) / mass;
    let moment: f64 = points.iter().map(|&(share, place)| share * (place - centre).length_squared()).sum();
    inertial(centre, mass, moment.max(LEAST_INERTIA * mass * document.assembly.metres.powi(2)))
}
