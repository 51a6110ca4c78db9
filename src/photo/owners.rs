//! Shares out the pixels of a picture's ink among the pieces of a diagram, keeping letters and stray ends whole.

use image::GrayImage;
use kurbo::{Point, Rect};

use super::filters::neighbours;
use crate::ink::for_each_blot;
use crate::motion::{Rig, STILL};

/// A blot smaller than this, in sizes of a typical symbol, is a letter: it moves whole or not at all.
const LETTER: f64 = 0.5;
/// Unclaimed ink smaller than this, in the same sizes, moves with what it touches: an overshoot, or a marker.
const STRAY_END: f64 = 0.9;

/// What a pixel of ink moves with.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Owner {
    pub piece: u16,
    /// Whether it stays where it is as well.
    pub shared: bool,
}

impl Owner {
    pub fn at(rig: &dyn Rig, point: Point) -> Self {
        let claim = rig.claim(point);
        Self { piece: claim.piece as u16, shared: claim.shared }
    }

    pub fn moves(self) -> bool {
        usize::from(self.piece) != STILL
    }

    fn stays(self) -> bool {
        self.shared || !self.moves()
    }
}

/// For each pixel, its owner if it is ink or within `halo` pixels of ink. `point` places a pixel in the diagram.
pub(super) fn owners(
    mask: &GrayImage,
    point: impl Fn(usize) -> Point,
    rig: &dyn Rig,
    walls: &[Rect],
    size: f64,
    halo: u32,
) -> Vec<Option<Owner>> {
    let bounds = |blot: &[usize]| crate::sketch::bounds(blot.iter().map(|&index| point(index))).unwrap_or_default();
    let extent = |blot: &[usize]| bounds(blot).size().max_side();
    let (mut owners, mut ink) = (vec![None; mask.len()], Vec::new());
    let mut staying = GrayImage::new(mask.width(), mask.height());
    for_each_blot(mask, |blot| {
        let mut claimed: Vec<Owner> = blot.iter().map(|&index| Owner::at(rig, point(index))).collect();
        if rig.is_label(bounds(blot)) {
            claimed.fill(Owner { piece: STILL as u16, shared: false });
        } else if extent(blot) < LETTER * size {
            claimed.sort_unstable();
            let most = claimed.chunk_by(Owner::eq).max_by_key(|same| same.len()).map(|same| same[0]);
            claimed = most.map_or(Vec::new(), |most| vec![most; blot.len()]);
        }
        for (&index, owner) in blot.iter().zip(claimed) {
            (owners[index], staying.as_mut()[index]) = (Some(owner), owner.stays().into());
        }
        ink.extend(blot);
    });
    for_each_blot(&staying, |blot| {
        let around = blot.iter().flat_map(|&index| neighbours(index, mask.dimensions()));
        let touched: Vec<usize> = around.filter(|&index| owners[index].is_some_and(|owner| !owner.stays())).collect();
        let Some(&first) = touched.first() else { return };
        let is_ground = |&index: &usize| {
            owners[index].is_some_and(|it| it.shared) || walls.iter().any(|wall| wall.contains(point(index)))
        };
        // A large body may have a whole side outside its outline.
        let usual = || (STRAY_END * size).max(rig.claim(point(first)).substance / 2.0);
        if extent(blot) < rig.largest_stray(point(first)).unwrap_or_else(usual) && !blot.iter().any(is_ground) {
            blot.iter().for_each(|&index| owners[index] = None);
            spread(&mut owners, touched, mask, u32::MAX, |index| mask.as_raw()[index] != 0);
        }
    });
    spread(&mut owners, ink, mask, halo, |_| true);
    owners
}

/// Hands each owner on to the `open` pixels beside it that have none, for some `steps`.
fn spread(
    owners: &mut [Option<Owner>],
    mut front: Vec<usize>,
    mask: &GrayImage,
    mut steps: u32,
    open: impl Fn(usize) -> bool,
) {
    while steps > 0 && !front.is_empty() {
        for from in std::mem::take(&mut front) {
            for to in neighbours(from, mask.dimensions()) {
                if owners[to].is_none() && open(to) {
                    owners[to] = owners[from];
                    front.push(to);
                }
            }
        }
        steps -= 1;
    }
}
