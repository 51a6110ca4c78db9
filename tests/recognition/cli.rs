use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use chalkwork::Diagram;
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageEncoder};
use serde_json::Value;

use crate::hand::{OSCILLATOR, oscillator};
use crate::netlist;

/// A fresh folder that holds `good.png`.
pub fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::remove_dir_all(&folder).ok();
    fs::create_dir_all(&folder).unwrap();
    oscillator().scan((800, 600), 3.0).save(folder.join("good.png")).unwrap();
    folder
}

fn run(folder: &Path, args: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_chalkwork")).arg("recognize").args(args).current_dir(folder).output().unwrap()
}

fn lines(output: &Output) -> Vec<Value> {
    output.stdout.split_inclusive(|&byte| byte == b'\n').map(|line| serde_json::from_slice(line).unwrap()).collect()
}

fn diagram(line: &Value) -> Diagram {
    serde_json::from_value(line.clone()).unwrap()
}

#[test]
fn a_bad_file_is_named_and_the_others_are_still_read() {
    let folder = folder("bad-files");
    fs::write(folder.join("cut.png"), &fs::read(folder.join("good.png")).unwrap()[..300]).unwrap();
    // A GIF whose header claims 60,000 × 60,000 pixels.
    fs::write(folder.join("huge.gif"), b"GIF89a\x60\xea\x60\xea\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;").unwrap();
    let output = run(&folder, &["--json", "cut.png", "huge.gif", "absent.png", "good.png"]);
    assert_eq!(output.status.code(), Some(1));
    let lines = lines(&output);
    let codes: Vec<_> = lines.iter().map(|line| line["error"]["code"].as_str()).collect();
    assert_eq!(codes, [Some("unreadable-file"), Some("too-large"), Some("unreadable-file"), None]);
    assert_eq!(netlist(&diagram(&lines[3])), OSCILLATOR);
    assert!(String::from_utf8(output.stderr).unwrap().contains("cut.png: "));
}

#[test]
fn a_truncated_image_is_rejected_in_every_format() {
    let directory = folder("truncated");
    let image = DynamicImage::from(oscillator().scan((800, 600), 3.0)).into_rgb8();
    let mut names = vec!["regression.jpg".to_owned(), "thumbnail.jpg".to_owned()];
    for extension in ["png", "jpg", "webp", "gif", "bmp"] {
        let file = directory.join(format!("half.{extension}"));
        image.save(&file).unwrap();
        let bytes = fs::read(&file).unwrap();
        fs::write(&file, &bytes[..bytes.len() / 2]).unwrap();
        names.push(format!("half.{extension}"));
    }
    let truncated = include_bytes!("../fixtures/regressions/oscillator-cut.jpg");
    fs::write(directory.join("regression.jpg"), truncated).unwrap();
    // An APP2 segment that holds the start and end markers of a thumbnail.
    let segment = b"\xff\xe2\x00\x06\xff\xd8\xff\xd9";
    fs::write(directory.join("thumbnail.jpg"), [&truncated[..2], segment, &truncated[2..]].concat()).unwrap();
    for name in names {
        let output = run(&directory, &[&name]);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && message.contains("is a damaged"), "{name}: {message}");
    }
}

#[test]
fn a_jpeg_with_trailing_data_is_read() {
    let directory = folder("trailing-data");
    let mut bytes = Vec::new();
    let image = DynamicImage::from(oscillator().scan((800, 600), 3.0)).into_rgb8();
    image.write_with_encoder(JpegEncoder::new(&mut bytes)).unwrap();
    fs::write(directory.join("motion.jpg"), [&bytes[..], b"\0\0\0\x18ftypmp42\xff\xe1\xff\xff"].concat()).unwrap();
    assert_eq!(netlist(&diagram(&lines(&run(&directory, &["--json", "motion.jpg"]))[0])), OSCILLATOR);
}

#[test]
fn an_unsupported_format_is_named_whatever_the_extension() {
    let directory = folder("unsupported");
    let headers: [(&str, &[u8]); 4] = [
        ("PDF", b"%PDF-1.4\n"),
        ("TIFF", b"II*\0\x08\0\0\0"),
        ("HEIC", b"\0\0\0\x18ftypheic\0\0\0\0mif1heic"),
        ("AVIF", b"\0\0\0\x1cftypavif\0\0\0\0avifmif1"),
    ];
    for (format, header) in headers {
        fs::write(directory.join("photo.jpg"), header).unwrap();
        let message = String::from_utf8(run(&directory, &["photo.jpg"]).stderr).unwrap();
        assert!(message.contains(&format!("is in {format} format")), "{message}");
    }
}

#[test]
fn a_photo_is_turned_as_its_exif_says() {
    let folder = folder("exif");
    let sideways = DynamicImage::from(oscillator().scan((800, 600), 3.0)).rotate270().into_rgb8();
    let mut encoder = JpegEncoder::new(fs::File::create(folder.join("phone.jpg")).unwrap());
    // One tag: orientation 6, a quarter turn clockwise.
    encoder.set_exif_metadata(b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0".to_vec()).unwrap();
    sideways.write_with_encoder(encoder).unwrap();
    let lines = lines(&run(&folder, &["--json", "good.png", "phone.jpg"]));
    let [upright, turned] = [0, 1].map(|index| diagram(&lines[index]).symbol("m1").unwrap().bounds.center());
    assert!(upright.distance(turned) < 5.0);
}

#[test]
fn a_sideways_image_is_read_upright_unless_as_is_is_set() {
    let directory = folder("sideways");
    fs::write(directory.join("sideways.png"), include_bytes!("../fixtures/regressions/sideways.png")).unwrap();
    let netlist = chalkwork(&directory, "export sideways.png -f spice").unwrap();
    assert!(netlist.lines().any(|line| line.starts_with("R2 ") && line.ends_with(" 4000")), "{netlist}");
    assert_eq!(diagram(&lines(&run(&directory, &["--json", "--as-is", "sideways.png"]))[0]).to_page, None);
}

#[test]
fn pictures_are_written_and_none_overwrites_another() {
    let folder = folder("pictures");
    let output = run(&folder, &["--annotate", "found", "--stages", "stages", "good.png", "./good.png"]);
    assert!(output.status.success());
    assert!(String::from_utf8(output.stdout).unwrap().contains("k1  spring"));
    for name in ["found/good.annotated.png", "found/good-2.annotated.png", "stages/good.look1-classes.png"] {
        let picture = image::open(folder.join(name)).unwrap().into_rgb8();
        assert!(picture.pixels().any(|pixel| pixel[1] > pixel[0].saturating_add(90)), "{name} shows no spring");
    }
}

fn chalkwork(folder: &Path, line: &str) -> Result<String, String> {
    let output =
        Command::new(env!("CARGO_BIN_EXE_chalkwork")).args(line.split(' ')).current_dir(folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn a_picture_a_board_and_a_diagram_are_exported() {
    let folder = folder("export");
    fs::write(folder.join("saved.chalk"), include_bytes!("../fixtures/formats/board-2.chalk")).unwrap();
    fs::write(folder.join("good.json"), run(&folder, &["--json", "good.png"]).stdout).unwrap();
    let table = |file| chalkwork(&folder, &format!("export {file} -f csv --duration 2 --samples 3")).unwrap();
    let csv = table("good.png");
    assert!(csv.starts_with("time (s),x1 (m),ASSUMED m1 = 1 kg,") && csv.contains("\r\n0,0.1\r\n1,"), "{csv}");
    assert_eq!(table("good.png"), table("good.json"));

    chalkwork(&folder, r#"export saved.chalk -o Lecture.mo --settings {"values":{"c1":3}}"#).unwrap();
    let model = fs::read_to_string(folder.join("Lecture.mo")).unwrap();
    assert!(["model Lecture ", "= 77 \"spring\"", "= 3 \"damper\""].iter().all(|part| model.contains(part)), "{model}");
    assert!(chalkwork(&folder, "export good.png -o ./good.png").unwrap_err().contains("is the input"));
    assert!(chalkwork(&folder, "export good.png -o good.xml").unwrap_err().contains(".py, .m, .mo"));
}

#[test]
fn a_board_becomes_inkml_and_that_is_recognized() {
    let folder = folder("convert");
    fs::write(folder.join("saved.chalk"), include_bytes!("../fixtures/formats/board-2.chalk")).unwrap();
    chalkwork(&folder, "convert saved.chalk ink.inkml").unwrap();
    chalkwork(&folder, "convert ink.inkml again.chalk").unwrap();
    for line in lines(&run(&folder, &["--json", "saved.chalk", "ink.inkml", "again.chalk"])) {
        assert_eq!(netlist(&diagram(&line)), ["c g m1", "k g m1"]);
    }
}
