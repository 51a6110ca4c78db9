//! What MuJoCo models of mechanisms and of trusses share. The drawing stands in the x–z plane.

use kurbo::Vec2;

use crate::export::text::{Identifiers, comment, number, round, xml};
use crate::linkage::assembly::Assembly;
use crate::linkage::{LinkageModel, Simulation};
use crate::{Diagram, Kind};

// How things look, in typical bars.
const BAR_RADIUS: f64 = 0.02;
const PIN_RADIUS: f64 = 0.04;
const BLOCK_SIZE: f64 = 0.07;
const BAR_COLOR: &str = "0.2 0.6 0.55 1";

/// The sections of a model, each a list of lines.
#[derive(Default)]
pub(super) struct Sections {
    pub notes: Vec<String>,
    pub option: String,
    pub defaults: Vec<String>,
    pub worldbody: Vec<String>,
    pub tendon: Vec<String>,
    pub equality: Vec<String>,
    pub actuator: Vec<String>,
    pub sensor: Vec<String>,
    pub keyframe: Vec<String>,
}

pub(super) struct Document<'a> {
    pub assembly: &'a Assembly,
    pub model: LinkageModel,
    /// The name of each joint, ready for an attribute.
    pub joints: Vec<String>,
    /// Likewise for each bar.
    pub bars: Vec<String>,
    pub sections: Sections,
    names: Identifiers,
}

impl<'a> Document<'a> {
    pub fn new(diagram: &Diagram, simulation: &'a Simulation) -> Self {
        let (assembly, mut names) = (simulation.parts().0, Identifiers::avoiding(["world", "motor"]));
        let mut name = |id: &str| names.unique(xml(diagram.network.name_of(id).to_string().trim()));
        let joints = assembly.skeleton.joints.iter().map(|joint| name(&joint.id)).collect();
        let bars = assembly.skeleton.bars.iter().map(|bar| name(&bar.id)).collect();
        let mut document =
            Self { assembly, model: simulation.model(), joints, bars, sections: Sections::default(), names };
        document.list_lengths();
        document.draw_frame();
        document
    }

    /// A name that no part has.
    pub fn unique(&mut self, name: String) -> String {
        self.names.unique(name)
    }

    /// In metres from the first joint, with y still pointing down.
    pub fn place(&self, joint: usize) -> Vec2 {
        self.assembly.skeleton.span([0, joint]) * self.assembly.metres
    }

    /// Marks a joint on a body whose origin is at `origin`.
    pub fn site(&self, name: &str, joint: usize, origin: Vec2) -> String {
        format!(r#"<site name="{name}" pos="{}"/>"#, triple(self.place(joint) - origin))
    }

    pub fn bar(&self, bar: usize, origin: Vec2) -> String {
        let [from, to] = self.assembly.skeleton.bars[bar].ends.map(|end| triple(self.place(end) - origin));
        format!(r#"<geom name="{}" fromto="{from} {to}"/>"#, self.bars[bar])
    }

    pub fn note(&mut self, what: &str, value: f64, unit: &str, assumed: bool) {
        let assumed = if assumed { ", ASSUMED" } else { "" };
        self.sections.notes.push(format!("{what}: {} {unit}{assumed}", number(round(value, 6))));
    }

    pub fn finish(self, title: &str) -> String {
        let Sections { notes, option, defaults, worldbody, tendon, equality, actuator, sensor, keyframe } =
            self.sections;
        let [bar, pin, block] =
            [BAR_RADIUS, PIN_RADIUS, BLOCK_SIZE].map(|size| number(round(size * self.assembly.metres, 2)));
        let looks = [
            format!(r#"<geom type="capsule" size="{bar}" rgba="{BAR_COLOR}" contype="0" conaffinity="0"/>"#),
            format!(r#"<tendon width="{bar}" rgba="{BAR_COLOR}"/>"#),
            format!(r#"<site size="{pin}" rgba="0.9 0.9 0.85 1"/>"#),
            format!(
                r#"<default class="block"><geom type="box" size="{block} {bar} {block}" rgba="0.5 0.5 0.5 1"/></default>"#
            ),
        ];
        let sections = [
            ("default", [defaults, looks.into()].concat()),
            ("worldbody", worldbody),
            ("tendon", tendon),
            ("equality", equality),
            ("actuator", actuator),
            ("sensor", sensor),
            ("keyframe", keyframe),
        ];
        let sections = sections.into_iter().filter(|section| !section.1.is_empty());
        let lines = sections.flat_map(|(tag, lines)| nest(format!("<{tag}>"), lines, tag));
        // A comment may not hold two hyphens in a row.
        let notes: String = notes.iter().map(|note| format!("    {}\n", note.replace("--", ""))).collect();
        let body: String = lines.map(|line| format!("  {line}\n")).collect();
        format!(
            r#"<mujoco model="{}">
  <!--
    Exported by Chalkwork, in SI units. The drawing stands in the x-z plane, with its first joint at the origin.
    A value marked ASSUMED was neither written nor typed.
{notes}  -->
  <compiler angle="radian" inertiafromgeom="false"/>
  <option {option}/>
  <visual><global azimuth="90" elevation="0"/></visual>
{body}</mujoco>
"#,
            xml(title)
        )
    }

    fn list_lengths(&mut self) {
        let skeleton = &self.assembly.skeleton;
        for length in self.model.lengths.clone() {
            let [from, to] =
                length.joints.map(|id| skeleton.joint(&id).map_or(comment(&id), |it| self.joints[it].clone()));
            self.note(&format!("from {from} to {to}"), length.value, "m", length.assumed);
        }
    }

    /// The joints and bars that do not move.
    fn draw_frame(&mut self) {
        let skeleton = &self.assembly.skeleton;
        let mut lines = Vec::new();
        for (index, joint) in skeleton.joints.iter().enumerate().filter(|(_, joint)| !joint.moves) {
            lines.push(self.site(&self.joints[index], index, Vec2::ZERO));
            if joint.kind == Kind::Ground {
                lines.push(format!(r#"<geom class="block" pos="{}"/>"#, triple(self.place(index))));
            }
        }
        let is_still = |&bar: &usize| skeleton.bars[bar].ends.iter().all(|&end| !skeleton.joints[end].moves);
        lines.extend((0..skeleton.bars.len()).filter(is_still).map(|bar| self.bar(bar, Vec2::ZERO)));
        self.sections.worldbody = lines;
    }
}

/// A vector of the sketch in MuJoCo's axes.
pub(super) fn triple(vector: Vec2) -> String {
    let noise = 1e-12 * vector.length();
    let [x, z] = [vector.x, -vector.y].map(|part| number(if part.abs() > noise { part } else { 0.0 }));
    format!("{x} 0 {z}")
}

/// An element's lines, with its contents indented.
pub(super) fn nest(start: String, contents: Vec<String>, tag: &str) -> Vec<String> {
    let indented = contents.into_iter().map(|line| format!("  {line}"));
    std::iter::once(start).chain(indented).chain([format!("</{tag}>")]).collect()
}

/// The same about every axis, since only one of them is turned about.
pub(super) fn inertial(centre: Vec2, mass: f64, inertia: f64) -> String {
    format!(
        r#"<inertial pos="{}" mass="{}" diaginertia="{2} {2} {2}"/>"#,
        triple(centre),
        number(mass),
        number(inertia)
    )
}
