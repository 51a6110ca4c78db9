//! Decides when a board is worth recognizing again: it has changed, it is still, and nobody is in front of it.

use image::RgbaImage;
use serde::Serialize;
use tsify::Tsify;

use super::filters::{blur, dilate, erode, median};
use super::planes::{Colour, Planes, difference, quantile};

/// The longer side of a glance, in pixels. A chalk line still shows in it.
const GLANCE: u32 = 640;
/// The longer side of the coarse view, in cells. Writing does not show in it, and a person does.
const COARSE: u32 = 64;
/// The least change of a pixel that is not noise, in grey levels, and in typical changes between two frames.
const LEAST_CHANGE: u8 = 9;
const NOISE_FACTOR: u8 = 5;
/// Compression and focus make a stroke flicker, by up to its contrast over this.
const EDGE_NOISE: u8 = 2;
/// The part of the pixels that must change: about one short stroke.
const LEAST_CHANGED_SHARE: f64 = 1e-4;
/// A cell that changes by this many grey levels is covered,
const COVERED: u8 = 18;
/// and this part of them is a person or an arm.
const BLOCKING_SHARE: f64 = 0.015;
/// How long the view must be still, in seconds: longer than a pause between two strokes.
const STILL_FOR: f64 = 1.0;
/// What has not stirred for this many seconds is no person: the board was slid, or the camera moved.
const SCENERY_AFTER: f64 = 20.0;

/// What a watcher makes of a frame.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum WatchState {
    /// Something has moved within the last second.
    Moving,
    /// Someone is in front of the board.
    Blocked,
    /// The board is as it was when last reported.
    Unchanged,
    /// Take a snapshot now. It is reported once for each change.
    Changed,
}

/// Watches a camera's frames. It is handed the time, and keeps no clock.
#[derive(Default)]
pub struct Watcher {
    /// The view when it last came to rest, and the time.
    rest: Option<(Glance, f64)>,
    /// The view when a change was last reported, and the coarse one.
    reported: Option<(Glance, Planes)>,
}

impl Watcher {
    /// Looks at a frame that was taken at a time in seconds. A few frames a second, 640 pixels wide, are enough.
    pub fn see(&mut self, frame: &RgbaImage, seconds: f64) -> WatchState {
        let (now, coarse) = (Glance::of(frame), Planes::thumbnail(frame, COARSE).0.map(median));
        let kept = self.rest.take().filter(|(rest, since)| *since <= seconds && !rest.differs(&now));
        let still_for = seconds - self.rest.insert(kept.unwrap_or_else(|| (now.clone(), seconds))).1;
        match &self.reported {
            Some((_, reported)) if still_for < SCENERY_AFTER && is_covered(reported, &coarse) => WatchState::Blocked,
            _ if still_for < STILL_FOR => WatchState::Moving,
            Some((reported, _)) if !reported.differs(&now) => WatchState::Unchanged,
            _ => {
                self.reported = Some((now, coarse));
                WatchState::Changed
            }
        }
    }
}

/// A frame made small for comparing.
#[derive(Clone)]
pub(super) struct Glance(Planes);

impl Glance {
    pub fn of(frame: &RgbaImage) -> Self {
        Self(Planes::thumbnail(frame, GLANCE).0.map(blur))
    }

    /// Whether more has changed than noise, exposure and a tremble of one pixel explain.
    pub fn differs(&self, other: &Self) -> bool {
        if self.0.dimensions() != other.0.dimensions() {
            return true;
        }
        let (before, after) = (&self.0, &exposed_like(&other.0, &self.0));
        let noise = quantile((0..before.len()).map(|index| difference(before.at(index), after.at(index))), 0.5);
        let least = LEAST_CHANGE.max(noise.saturating_mul(NOISE_FACTOR)).min(2 * COVERED);
        let mut changed = vec![false; before.len()];
        for (known, seen) in before.0.iter().zip(&after.0).chain(after.0.iter().zip(&before.0)) {
            let (low, high) = (erode(known, 1), dilate(known, 1));
            for ((changed, &seen), (&low, &high)) in
                changed.iter_mut().zip(seen.iter()).zip(low.iter().zip(high.iter()))
            {
                let beyond = seen.saturating_sub(high).max(low.saturating_sub(seen));
                *changed |= beyond >= least.saturating_add((high - low) / EDGE_NOISE);
            }
        }
        changed.iter().filter(|&&changed| changed).count() as f64 > LEAST_CHANGED_SHARE * before.len() as f64
    }
}

/// Whether the later of two coarse views has a patch that looks less like the board than it did. One that looks
/// more like it is where someone has stepped away.
fn is_covered(before: &Planes, later: &Planes) -> bool {
    if before.dimensions() != later.dimensions() {
        return false;
    }
    let after = exposed_like(later, before);
    let board: Colour = before.0.each_ref().map(|plane| quantile(plane.iter().copied(), 0.5));
    let covered = |&cell: &usize| {
        let (was, is) = (before.at(cell), after.at(cell));
        difference(was, is) >= COVERED && difference(is, board) > difference(was, board).min(2 * COVERED)
    };
    (0..before.len()).filter(covered).count() as f64 > BLOCKING_SHARE * before.len() as f64
}

/// Undoes a change of exposure or white balance, by the median ratio in each channel.
fn exposed_like(picture: &Planes, model: &Planes) -> Planes {
    /// Ratios are counted in steps of one over this.
    const UNIT: f32 = 100.0;
    let mut exposed = picture.clone();
    for (plane, model) in exposed.0.iter_mut().zip(&model.0) {
        let ratio = |(&own, &wanted): (&u8, &u8)| (UNIT * f32::from(wanted.max(1)) / f32::from(own.max(1)) + 0.5) as u8;
        let gain = f32::from(quantile(plane.iter().zip(model.iter()).map(ratio), 0.5)) / UNIT;
        plane.iter_mut().for_each(|value| *value = (f32::from(*value) * gain + 0.5) as u8);
    }
    exposed
}
