//! On generated scenes, whose truth is known.

use image::{Rgba, RgbaImage};
use kurbo::{Line, ParamCurveNearest, Point, Rect, Vec2};
use nalgebra::{Rotation3, Vector3};

use super::planes::Colour;
use super::{Board, FrameStack, WatchState, Watcher, find_board, ink_mask, lift_ink, rectify};
use crate::vibration::tests::ink::{PULLED, cart};

const GREEN: Colour = [35, 70, 50];
const CHALK: Colour = [225, 225, 215];
const WHITE: Colour = [235, 235, 230];
const MARKER: Colour = [40, 60, 150];

/// A picture of a scene under a lamp to one side, with noise that `seed` chooses.
fn shoot(width: u32, height: u32, seed: u32, scene: impl Fn(Point) -> Colour) -> RgbaImage {
    let mut state = seed.wrapping_mul(2_654_435_761) | 1;
    RgbaImage::from_fn(width, height, |x, y| {
        let light = 0.65 + 0.35 * f64::from(x) / f64::from(width);
        let [red, green, blue] = scene(Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5)).map(|channel| {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (f64::from(channel) * light + f64::from(state >> 24) / 32.0 - 4.0) as u8
        });
        Rgba([red, green, blue, 255])
    })
}

/// Whether a point is on the ink of the test cart, which fits in 480×240.
fn cart_ink() -> impl Fn(Point) -> bool {
    let strokes = cart().1;
    let lines: Vec<Line> =
        strokes.iter().flat_map(|(_, it)| it.windows(2).map(|pair| Line::new(pair[0], pair[1]))).collect();
    move |point| lines.iter().any(|line| line.nearest(point, 0.0).distance_sq <= 2.25)
}

/// A framed 480×240 board on a wall, turned by two angles before a pinhole camera. Returns its corners too.
fn room(surface: Colour, ink: Colour, wall: Colour, yaw: f64, pitch: f64) -> (RgbaImage, [Point; 4]) {
    let (focal, centre, turn) = (700.0, Vec2::new(400.0, 300.0), Rotation3::from_euler_angles(pitch, yaw, 0.05));
    let (origin, inked) = (turn * Vector3::new(-240.0, -120.0, 0.0) + Vector3::new(0.0, 0.0, 620.0), cart_ink());
    let board = Rect::new(0.0, 0.0, 480.0, 240.0);
    let photo = shoot(800, 600, 1, |pixel| {
        let ray = turn.inverse() * Vector3::new(pixel.x - centre.x, pixel.y - centre.y, focal);
        let eye = turn.inverse() * -origin;
        let hit = eye - ray * (eye.z / ray.z);
        match Point::new(hit.x, hit.y) {
            point if board.contains(point) => {
                if inked(point) {
                    ink
                } else {
                    surface
                }
            }
            point if board.inflate(9.0, 9.0).contains(point) => [140, 100, 60],
            _ => wall,
        }
    });
    let corners = [(0.0, 0.0), (480.0, 0.0), (480.0, 240.0), (0.0, 240.0)].map(|(x, y)| {
        let point = origin + turn * Vector3::new(x, y, 0.0);
        (centre + Vec2::new(point.x, point.y) * focal / point.z).to_point()
    });
    (photo, corners)
}

#[test]
fn corners_that_fit_no_camera_do_not_stretch_the_page() {
    // A square sheet, warped so that its corners are square at no usual focal length.
    let corners = [(280.0, 196.0), (1162.0, 238.0), (1330.0, 1232.0), (84.0, 1176.0)].map(Point::from);
    let aspect = Board::new(corners, 1400, 1400).unwrap().aspect();
    assert!((aspect - 1.0).abs() < 0.1, "the aspect is {aspect}");
}

#[test]
fn finds_a_board_and_its_true_proportions() {
    let scenes = [
        (GREEN, CHALK, [200, 195, 180], 0.6, 0.2),
        (WHITE, MARKER, [225, 225, 220], -0.45, 0.0),
        (WHITE, MARKER, [70, 50, 40], 0.1, -0.6),
    ];
    for (surface, ink, wall, yaw, pitch) in scenes {
        let (photo, corners) = room(surface, ink, wall, yaw, pitch);
        let board = find_board(&photo).unwrap_or_else(|| panic!("no board on the wall {wall:?}"));
        assert!(
            board.corners().iter().zip(corners).all(|(found, truth)| found.distance(truth) < 8.0),
            "{board:?} {corners:?}"
        );
        assert!((board.aspect() / 2.0 - 1.0).abs() < 0.04, "{}", board.aspect());

        let exact = Board::new(corners, 800, 600).unwrap();
        assert!((exact.aspect() / 2.0 - 1.0).abs() < 0.01, "{}", exact.aspect());
        let flat = rectify(&photo, &exact, 480);
        assert!(
            flat.to_photo(Point::ZERO).distance(corners[0]) < 1e-6
                && flat.from_photo(corners[1]).distance((480.0, 0.0).into()) < 1e-6
        );
        assert!(
            flat.image[(310, 59)][0].abs_diff(flat.image[(310, 70)][0]) > 80,
            "the top of the box is not where it was drawn"
        );
        let mask = ink_mask(&photo);
        let strays = mask.enumerate_pixels().filter(|&(x, y, value)| {
            value[0] > 0
                && !Rect::new(40.0, 12.0, 460.0, 225.0).contains(flat.from_photo((f64::from(x), f64::from(y)).into()))
        });
        assert_eq!(strays.count(), 0);
    }
}

#[test]
fn a_drawing_is_not_a_board() {
    let (inked, body) = (cart_ink(), Rect::new(250.0, 60.0, 370.0, 180.0));
    for fill in [WHITE, [160, 160, 160], [90, 150, 220]] {
        let scene = |point: Point| {
            if inked(point) {
                MARKER
            } else if body.contains(point) {
                fill
            } else {
                WHITE
            }
        };
        assert_eq!(
            find_board(&shoot(900, 500, 1, |pixel| scene(Point::new(pixel.x / 2.4 + 30.0, pixel.y / 2.4 + 15.0)))),
            None
        );
    }
    let wire = Rect::new(90.0, 70.0, 510.0, 380.0);
    let on_loop = |point: Point| wire.inflate(8.0, 8.0).contains(point) && !wire.contains(point);
    let circuit =
        shoot(600, 450, 1, |point| if on_loop(point) || inked(point - Vec2::new(50.0, 90.0)) { MARKER } else { WHITE });
    assert_eq!(find_board(&circuit), None);
    let screenshot = RgbaImage::from_fn(680, 440, |x, y| {
        let point = Point::new(f64::from(x) - 100.0, f64::from(y) - 100.0);
        let grey = if !Rect::new(0.0, 0.0, 480.0, 240.0).contains(point) {
            80
        } else if inked(point) {
            0
        } else {
            255
        };
        Rgba([grey, grey, grey, 255])
    });
    assert_eq!(find_board(&screenshot), None);
}

#[test]
fn ink_is_found_on_every_medium() {
    let inked = cart_ink();
    let grid = |point: Point| point.x % 16.0 < 1.0 || point.y % 16.0 < 1.0;
    type Surface<'a> = &'a dyn Fn(Point) -> Colour;
    let media: [(&str, Colour, Surface); 6] = [
        ("chalk", CHALK, &|_| GREEN),
        ("red chalk on smears", [220, 90, 90], &|point| [30 + (25.0 * (point.y / 14.0).sin().powi(2)) as u8; 3]),
        ("yellow marker", [225, 200, 40], &|_| WHITE),
        ("marker in a shadow", [20, 30, 70], &|point| if point.x + point.y > 330.0 { [130; 3] } else { WHITE }),
        ("marker in glare", MARKER, &|point| {
            [(190.0 + 65.0 * (-point.distance((300.0, 100.0).into()) / 50.0).exp()) as u8; 3]
        }),
        ("pencil on a grid", [140; 3], &|point| if grid(point) { [170, 190, 215] } else { WHITE }),
    ];
    for (name, ink, surface) in media {
        let mask = ink_mask(&shoot(480, 240, 2, |point| if inked(point) { ink } else { surface(point) }));
        let mut counts = [[0.0; 2]; 2];
        for (x, y, found) in mask.enumerate_pixels() {
            counts[usize::from(found[0] > 0)]
                [usize::from(inked(Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5)))] += 1.0;
        }
        let f_measure = 2.0 * counts[1][1] / (2.0 * counts[1][1] + counts[0][1] + counts[1][0]);
        assert!(f_measure > 0.85, "{name}: {f_measure} {counts:?}");
    }
    assert!(ink_mask(&shoot(480, 240, 2, |_| WHITE)).iter().all(|&value| value == 0));
}

#[test]
fn odd_pictures_and_corners_do_no_harm() {
    for (width, height) in [(1, 1), (2, 900), (900, 1), (5, 5)] {
        let picture = shoot(width, height, 3, |point| [(point.x * point.y * 97.0 % 255.0) as u8; 3]);
        assert_eq!((find_board(&picture), ink_mask(&picture).dimensions()), (None, (width, height)));
        assert_eq!(Watcher::default().see(&picture, 0.0), WatchState::Moving);
        assert!(lift_ink(&cart().0, &picture).map_or(true, |lifted| lifted.sprites.is_empty()));
    }
    let crossed = [(0.0, 0.0), (9.0, 9.0), (9.0, 0.0), (0.0, 9.0)].map(Point::from);
    assert!(Board::new(crossed, 9, 9).is_err() && Board::new([Point::new(f64::NAN, 0.0); 4], 9, 9).is_err());
}

#[test]
fn lifted_ink_leaves_bare_board_and_moves() {
    let inked = cart_ink();
    let photo = shoot(480, 240, 4, |point| if inked(point) { CHALK } else { GREEN });
    let lifted = lift_ink(&cart().0, &photo).unwrap();
    let render = |pose: &[Vec2]| {
        let mut picture = photo.clone();
        image::imageops::overlay(&mut picture, &lifted.patch.image, lifted.patch.left.into(), lifted.patch.top.into());
        for (sprite, map) in lifted.sprites.iter().zip(lifted.motion.at(pose).unwrap()) {
            for (x, y, pixel) in sprite.image.enumerate_pixels() {
                let to = map * Point::new(f64::from(sprite.left + x) + 0.5, f64::from(sprite.top + y) + 0.5);
                image::Pixel::blend(&mut picture[(to.x.min(479.0) as u32, to.y as u32)], pixel);
            }
        }
        picture
    };
    let rest = render(&[Vec2::ZERO; 2]);
    assert!(rest.pixels().zip(photo.pixels()).filter(|(a, b)| a[1].abs_diff(b[1]) > 6).count() < 30);
    let pulled = render(&PULLED);
    let chalked = |x: u32, y: u32| pulled[(x, y)][0] > 120;
    assert!(chalked(280, 70) && !chalked(250, 70) && chalked(400, 170) && !chalked(370, 170), "the box");
    assert!(chalked(50, 120) && (185..425).all(|x| chalked(x, 200)) && chalked(140, 40), "the wall, floor and note");
    assert!(pulled[(250, 70)][1].abs_diff(photo[(244, 70)][1]) < 8, "the board behind the box");
}

#[test]
fn frames_average_out_noise_but_not_movement() {
    let frame =
        |seed, hand: bool| shoot(200, 100, seed, |point| if hand && point.x < 60.0 { [60, 90, 70] } else { GREEN });
    let mut stack = FrameStack::new(frame(1, false));
    (2..7).for_each(|seed| stack.add(&frame(seed, seed == 4)).unwrap());
    assert!(stack.add(&RgbaImage::new(3, 3)).is_err());
    let spread = |picture: &RgbaImage| (0..100).map(|y| (f64::from(picture[(20, y)][1]) - 47.5).powi(2)).sum::<f64>();
    assert!(spread(&stack.finish()) < spread(&frame(1, false)) / 3.0);
}

#[test]
fn watching_waits_for_a_changed_still_and_clear_board() {
    let inked = cart_ink();
    let (mut watcher, mut tick) = (Watcher::default(), 0);
    let mut watch = |frames: u32, drawn_to: f64, person: Option<f64>, exposure: f32| -> Vec<WatchState> {
        let scene = |point: Point| match person {
            Some(x) if (point.x - x).abs() < 35.0 && point.y > 60.0 => [120, 80, 70],
            _ if inked(point) && point.x < drawn_to => CHALK,
            _ => GREEN,
        };
        let mut states: Vec<_> = (0..frames)
            .map(|_| {
                tick += 1;
                watcher.see(
                    &shoot(480, 240, tick, |point| scene(point).map(|c| (f32::from(c) * exposure) as u8)),
                    tick.into(),
                )
            })
            .collect();
        states.dedup();
        states
    };
    use WatchState::{Blocked, Changed, Moving, Unchanged};
    assert_eq!(watch(2, 400.0, Some(100.0), 1.0), [Moving, Changed]);
    assert_eq!(watch(3, 400.0, None, 1.0), [Moving, Changed, Unchanged], "someone stood there at first");
    assert_eq!(watch(2, 400.0, None, 0.8), [Unchanged], "the exposure changes");
    assert_eq!(watch(2, 400.0, Some(300.0), 1.0), [Blocked]);
    assert_eq!(watch(2, 400.0, None, 1.0), [Moving, Unchanged], "someone walked past");
    assert_eq!(watch(4, 480.0, Some(200.0), 1.0), [Blocked], "someone draws, and stands still");
    assert_eq!(watch(3, 480.0, None, 1.0), [Moving, Changed, Unchanged]);
    assert_eq!(watch(22, 480.0, Some(200.0), 1.0), [Blocked, Changed, Unchanged], "something was put there");
}
