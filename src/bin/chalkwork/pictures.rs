//! Pictures of what was found, and of each stage on the way.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use chalkwork::detect::{CELL, Class};
use chalkwork::{Diagram, Error, Kind, Look, Point, Result};
use image::{DynamicImage, Rgb, RgbImage, Rgba, RgbaImage, imageops};
use tiny_skia::{LineCap, LineJoin, Paint, PathBuilder, PixmapMut, Stroke, Transform};

fn colour(class: Class) -> [u8; 3] {
    match class {
        Class::Paper => [255, 255, 255],
        Class::Text => [222, 222, 222],
        Class::ForceText => [245, 205, 245],
        Class::Arrow => [170, 228, 228],
        Class::Force => [215, 70, 215],
        Class::Lead => [245, 195, 20],
        Class::Ground => [185, 140, 90],
        Class::Mass => [95, 145, 250],
        Class::Spring => [25, 190, 80],
        Class::Damper => [245, 75, 60],
        Class::Block => [190, 175, 250],
        Class::Bar => [255, 150, 40],
        Class::Pivot => [20, 200, 235],
        Class::FixedPin => [200, 20, 60],
        Class::Slider => [120, 60, 230],
        Class::Resistor => [0, 140, 130],
        Class::Capacitor => [255, 110, 180],
        Class::Inductor => [150, 215, 0],
        Class::Switch => [255, 90, 0],
        Class::ClosedSwitch => [160, 60, 0],
        Class::AcSource => [0, 215, 255],
        Class::Diode => [150, 60, 220],
        Class::VoltageSource => [235, 20, 20],
        Class::CurrentSource => [30, 70, 255],
        Class::UnknownPart => [110, 110, 110],
        Class::Earth => [130, 100, 30],
        Class::Crossing => [255, 0, 255],
        _ => [255, 0, 96],
    }
}

fn class(kind: Kind) -> Class {
    match kind {
        Kind::Ground => Class::Ground,
        Kind::Mass => Class::Mass,
        Kind::Pivot => Class::Pivot,
        Kind::Slider => Class::Slider,
        Kind::Bar => Class::Bar,
        Kind::Junction | Kind::Net => Class::Lead,
        Kind::Spring => Class::Spring,
        Kind::Damper => Class::Damper,
        Kind::Force => Class::Force,
        Kind::Resistor => Class::Resistor,
        Kind::Capacitor => Class::Capacitor,
        Kind::Inductor => Class::Inductor,
        Kind::Switch => Class::Switch,
        Kind::AcSource => Class::AcSource,
        Kind::Diode => Class::Diode,
        Kind::VoltageSource => Class::VoltageSource,
        Kind::CurrentSource => Class::CurrentSource,
    }
}

/// A name for each file's pictures. Files with the same name get a number, so that none overwrites another's.
pub fn names(files: &[PathBuf]) -> Vec<String> {
    let mut taken = HashSet::new();
    let name = |file: &PathBuf| {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let numbered = (2..).map(|number| format!("{stem}-{number}"));
        std::iter::once(stem.to_string()).chain(numbered).find(|name| taken.insert(name.to_lowercase()))
    };
    files.iter().filter_map(name).collect()
}

/// For each look, the ink that the detector saw and the classes that it gave.
pub fn write_stages(looks: &[Look], folder: &Path, name: &str) -> Result<()> {
    for (number, Look { view, map }) in (1..).zip(looks) {
        let classes = RgbImage::from_fn(view.width(), view.height(), |x, y| {
            let tint = colour(map.class(Point::new((x / CELL).into(), (y / CELL).into())));
            let paper = 1.0 - 0.7 * f32::from(view[(x, y)][0]) / 255.0;
            Rgb(tint.map(|channel| (f32::from(channel) * paper) as u8))
        });
        save(view.clone().into(), &folder.join(format!("{name}.look{number}-ink.png")))?;
        save(classes.into(), &folder.join(format!("{name}.look{number}-classes.png")))?;
    }
    Ok(())
}

/// The picture with each symbol outlined in its kind's colour, and each lead traced.
pub fn write_annotated(image: &RgbaImage, diagram: &Diagram, folder: &Path, name: &str) -> Result<()> {
    let (width, height) = image.dimensions();
    let mut picture = RgbaImage::from_pixel(width, height, Rgba([255; 4]));
    imageops::overlay(&mut picture, image, 0, 0);
    if let Some(mut canvas) = PixmapMut::from_bytes(&mut picture, width, height) {
        let thickness = (width.max(height) as f32 / 300.0).max(1.5);
        for symbol in &diagram.symbols {
            let ring: Vec<Point> = symbol.outline.iter().chain(symbol.outline.first()).copied().collect();
            draw(&mut canvas, &ring, class(symbol.kind), thickness);
            if let Some(pin) = symbol.pin {
                draw(&mut canvas, &[pin, pin], class(symbol.kind), 4.0 * thickness);
            }
            symbol.leads.iter().for_each(|lead| _ = draw(&mut canvas, lead, Class::Lead, thickness));
        }
        diagram.wires.iter().for_each(|wire| _ = draw(&mut canvas, &wire.path, Class::Lead, thickness));
    }
    save(picture.into(), &folder.join(format!("{name}.annotated.png")))
}

fn draw(canvas: &mut PixmapMut, points: &[Point], class: Class, width: f32) -> Option<()> {
    let mut path = PathBuilder::new();
    path.move_to(points.first()?.x as f32, points.first()?.y as f32);
    points.iter().for_each(|point| path.line_to(point.x as f32, point.y as f32));
    let (mut paint, [red, green, blue]) = (Paint::default(), colour(class));
    paint.set_color_rgba8(red, green, blue, 230);
    let pen = Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
    canvas.stroke_path(&path.finish()?, &paint, &pen, Transform::identity(), None);
    Some(())
}

fn save(picture: DynamicImage, file: &Path) -> Result<()> {
    picture.save(file).map_err(|error| Error::InvalidArgument(format!("cannot write {}: {error}", file.display())))
}
