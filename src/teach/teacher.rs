//! Fu and Kara's procedure, in small steps so that a page can show progress and stop.
//!
//! Each round scans distorted copies of the lesson. Their symbols are the positives, and their unlabelled ink and the
//! false alarms of the heads so far are the negatives. Then both heads go on learning.

use kurbo::{Affine, Point, Rect, Vec2};

use super::backbone::{BEST_SIZE, Level, STRIDE, size};
use super::dice::Dice;
use super::distort::{self, WHOLE};
use super::find::{Learned, WORTH_A_LOOK};
use super::fit::Marks;
use super::head::{Examples, Schedule, chance};
use super::slide::{self, SIZES, overlap, share_within};
use super::study::{Studied, habits, study};
use super::{Lesson, TaughtDomain, opinion};
use crate::ink::{Ink, Pen, Scan};
use crate::sketch::bounds;
use crate::sorting::SortByNumber;
use crate::{Problem, Result, Sketch};

const ROUNDS: usize = 4;
/// Spells of descent in a round, and steps in a spell.
const SPELLS: usize = 4;
const STEPS: usize = 160;
const SLIDING: Schedule = Schedule { rate: 0.01, decay: 0.01, dropout: 0.2 };
const SECOND: Schedule = Schedule { rate: 0.01, decay: 0.02, dropout: 0.3 };
/// Copies in a round. They take most of the time.
const COPIES_OF_A_KIND: usize = 14;
const FEWEST_COPIES: usize = 40;
const MOST_COPIES: usize = 160;
/// Random places of a copy that become negatives, and its worst false alarms that do.
const RANDOM_NEGATIVES: usize = 12;
const FALSE_ALARMS: usize = 8;
/// Symbols of one copy that get a second opinion, so that a crowded lesson takes no longer.
const MOST_OPINIONS: usize = 4;
/// Each of them is bent afresh so many times, which costs no run of the backbone.
const BENDINGS: usize = 3;
/// A box that overlaps every symbol less than this is a false alarm. One that overlaps more is merely a poor fit.
const ASTRAY: f64 = 0.35;

#[derive(Clone, Copy)]
enum Step {
    Study(usize),
    /// Scans a copy that is centred on a symbol, or on any ink at any scale.
    Scan {
        on_symbol: bool,
    },
    /// Descends, this far through all descent.
    Descend(f32),
}

/// A symbol in a copy. It has no kind if it teaches nothing there: it is cut off, off scale or wrongly turned.
struct Target {
    bounds: Rect,
    kind: Option<usize>,
}

/// Teaches a domain step by step. The same lesson always gives the same domain.
pub struct Teacher {
    lesson: Lesson,
    plan: Vec<Step>,
    done: usize,
    pages: Vec<Studied>,
    /// The ink of each page that is a picture.
    scans: Vec<Option<Ink<'static>>>,
    learned: Learned,
    windows: Examples,
    cuttings: Examples,
    /// How many copies were centred on each kind.
    centred: Vec<usize>,
    dice: Dice,
}

impl Teacher {
    /// Starts on a lesson.
    pub fn new(lesson: Lesson) -> Self {
        let kinds = lesson.kinds.len();
        let mut plan: Vec<Step> = (0..lesson.pages.len()).map(Step::Study).collect();
        let copies = (COPIES_OF_A_KIND * kinds).clamp(FEWEST_COPIES, MOST_COPIES);
        for round in 0..ROUNDS {
            plan.extend((0..copies).map(|copy| Step::Scan { on_symbol: copy % 4 != 3 }));
            plan.extend(
                (0..SPELLS).map(|spell| Step::Descend((round * SPELLS + spell) as f32 / (ROUNDS * SPELLS) as f32)),
            );
        }
        Self {
            lesson,
            plan,
            done: 0,
            pages: Vec::new(),
            scans: Vec::new(),
            learned: Learned::new(kinds),
            windows: Examples::new(kinds),
            cuttings: Examples::new(kinds),
            centred: vec![0; kinds],
            dice: Dice(1),
        }
    }

    /// Does a fraction of a second of work. Returns the share that is done, which is 1 at the end.
    pub fn step(&mut self) -> Result<f64> {
        match self.plan.get(self.done) {
            None => return Ok(1.0),
            Some(&Step::Study(page)) => self.study(page)?,
            Some(&Step::Scan { on_symbol }) => self.scan(on_symbol)?,
            Some(&Step::Descend(progress)) => self.descend(progress),
        }
        self.done += 1;
        let cost = |step: &Step| match step {
            Step::Study(_) => 12.0,
            Step::Scan { .. } => 1.0,
            Step::Descend(_) => 8.0,
        };
        Ok(self.plan[..self.done].iter().map(cost).sum::<f64>() / self.plan.iter().map(cost).sum::<f64>())
    }

    /// Takes the steps that are left.
    pub fn finish(mut self) -> Result<TaughtDomain> {
        while self.step()? < 1.0 {}
        let mut problems = self.lesson.advice();
        for (number, (page, studied)) in self.lesson.pages.iter().zip(&self.pages).enumerate() {
            problems.extend(studied.groups.iter().map(|&group| {
                let (kind, number) = (&page.symbols[group].kind, number + 1);
                let message =
                    format!("A box named \"{kind}\" in sketch {number} holds several symbols. Give each its own.");
                Problem::warning("crowded-box", &[kind], message)
            }));
        }
        let learned = Learned { habits: habits(&self.pages, self.lesson.kinds.len()), ..self.learned };
        Ok(TaughtDomain { lesson: self.lesson, learned, problems })
    }

    fn study(&mut self, page: usize) -> Result<()> {
        let page = &self.lesson.pages[page];
        let kinds: Vec<usize> =
            page.symbols.iter().map(|it| self.lesson.kinds.partition_point(|kind| *kind < it.kind)).collect();
        self.pages.push(study(page, &kinds)?);
        self.scans.push(if let Sketch::Image(image) = &page.sketch { Some(Ink::Scan(Scan::new(image))) } else { None });
        Ok(())
    }

    /// A page, the way from it to a copy, and whether that turns it.
    fn choose_copy(&mut self, on_symbol: bool) -> Option<(usize, Affine, bool)> {
        let seeds =
            || self.pages.iter().enumerate().flat_map(|(page, it)| it.seeds.iter().map(move |seed| (page, seed)));
        // The kind with the fewest copies so far, which keeps the kinds in balance.
        let kind = seeds().map(|(_, seed)| seed.kind).min_by_key(|&kind| self.centred[kind])?;
        self.centred[kind] += usize::from(on_symbol);
        let (mut page, seed) =
            *self.dice.pick(&Vec::from_iter(seeds().filter(|it| !on_symbol || it.1.kind == kind)))?;
        let (mut centre, mut scale) = (seed.bounds.center(), BEST_SIZE / size(seed.bounds));
        if on_symbol {
            scale *= self.dice.within(0.5).exp();
        } else {
            // A page with no boxes has no scale of its own, and borrows the seed's page's.
            let other = self.dice.below(self.pages.len());
            page = if self.pages[other].seeds.is_empty() { other } else { page };
            let (_, stroke) = self.dice.pick(&self.pages[page].marks.0)?;
            centre = *self.dice.pick(stroke)?;
            scale *= (self.dice.within(1.4) - 0.2).exp();
        }
        let is_turned = self.lesson.may_turn(seed.kind) && self.dice.chance(0.8);
        let turn = if is_turned { distort::any_way(&mut self.dice) } else { Affine::IDENTITY };
        let middle = WHOLE.center().to_vec2() + Vec2::new(self.dice.within(16.0), self.dice.within(16.0));
        let to_copy = Affine::translate(middle) * turn * distort::slight(&mut self.dice) * Affine::scale(scale);
        Some((page, to_copy * Affine::translate(-centre.to_vec2()), is_turned))
    }

    fn scan(&mut self, on_symbol: bool) -> Result<()> {
        let Some((number, to_copy, is_turned)) = self.choose_copy(on_symbol) else { return Ok(()) };
        let page = &self.pages[number];
        let strokes = page.marks.within(to_copy.inverse().transform_rect_bbox(WHOLE.inflate(24.0, 24.0)));
        let pen = Ink::Pen(Pen::new(strokes.iter().map(Vec::as_slice)));
        let level = Level::of_picture(&distort::picture(self.scans[number].as_ref().unwrap_or(&pen), to_copy))?;
        let named = page.seeds.iter().filter_map(|seed| {
            let bounds = bounds(seed.ink.iter().map(|&point| to_copy * point))?;
            let is_fair = share_within(bounds.inflate(1.0, 1.0), WHOLE) > 0.97 && SIZES.contains(&size(bounds));
            Some(Target {
                bounds,
                kind: Some(seed.kind).filter(|&kind| is_fair && (!is_turned || self.lesson.may_turn(kind))),
            })
        });
        let unnamed = page.unnamed.iter().map(|&area| Target { bounds: to_copy.transform_rect_bbox(area), kind: None });
        let targets: Vec<Target> = named.chain(unnamed).filter(|it| it.bounds.overlaps(WHOLE)).collect();
        let false_alarms = self.gather_windows(&level, &targets);
        let marks = Marks::new(&distort::mapped(&strokes, |point| to_copy * point), 1.0);
        self.gather_cuttings(level, &marks, targets, false_alarms);
        Ok(())
    }

    /// Adds examples for the sliding head, and returns the boxes of its false alarms.
    fn gather_windows(&mut self, level: &Level, targets: &[Target]) -> Vec<Rect> {
        let scanned = slide::scan(&self.learned.sliding, level);
        // A symbol at the rim has lost its surroundings, and may look like anything.
        let is_astray =
            |area: Rect| WHOLE.contains_rect(area) && targets.iter().all(|it| overlap(it.bounds, area) < ASTRAY);
        let mut negatives = Vec::new();
        for (place, said) in &scanned {
            let at = level.position(*place);
            let nearest = targets.iter().map(|it| (off_centre(at, it.bounds), it)).min_by(|a, b| a.0.total_cmp(&b.0));
            match nearest {
                Some((distance, &Target { bounds, kind: Some(kind) })) if distance < 1.0 => {
                    self.windows.add(kind, slide::window(level, *place), level.correction(*place, bounds));
                }
                Some((distance, _)) if distance < 2.0 => {}
                _ if is_astray(level.bounds(*place, said.correction)) => negatives.push((*place, said.logit)),
                _ => {}
            }
        }
        negatives.sort_falling(|it| f64::from(it.1));
        let worst = negatives.iter().take(FALSE_ALARMS).filter(|it| chance(it.1) > 0.01);
        for &(place, _) in worst.chain((0..RANDOM_NEGATIVES).filter_map(|_| self.dice.pick(&negatives))) {
            self.windows.add_negative(slide::window(level, place));
        }
        let detections = slide::detect(level, &scanned).into_iter().filter(|it| it.score >= WORTH_A_LOOK);
        let false_alarms = detections.map(|it| it.bounds).filter(|&area| is_astray(area)).take(2);
        let likeliest = negatives.get(self.dice.below(4 * FALSE_ALARMS)).map(|it| level.bounds(it.0, [0.0; 4]));
        false_alarms.chain(likeliest).collect()
    }

    /// Adds examples for the second opinion.
    fn gather_cuttings(&mut self, level: Level, marks: &Marks, mut targets: Vec<Target>, negatives: Vec<Rect>) {
        let levels = [level];
        targets.sort_by_key(|it| it.bounds.center().distance(WHOLE.center()) as u32);
        for (kind, area) in targets.iter().filter_map(|it| Some((it.kind?, it.bounds))).take(MOST_OPINIONS) {
            let cutting = marks.cut(&levels, area);
            for input in (0..BENDINGS).filter_map(|_| opinion::describe(&distort::bent(&cutting, &mut self.dice))) {
                self.cuttings.add(kind, input, [0.0; 4]);
            }
        }
        let cuttings = negatives.into_iter().map(|area| marks.cut(&levels, area));
        let astray = cuttings.filter(|cutting| targets.iter().all(|it| overlap(it.bounds, cutting.bounds) < ASTRAY));
        astray.filter_map(|cutting| opinion::describe(&cutting)).for_each(|input| self.cuttings.add_negative(input));
    }

    fn descend(&mut self, progress: f32) {
        let heads =
            [(&mut self.learned.sliding, &self.windows, SLIDING), (&mut self.learned.second, &self.cuttings, SECOND)];
        for (head, examples, schedule) in heads {
            if progress == 0.0 {
                head.centre_on(examples, &mut self.dice);
            }
            let slowed = Schedule { rate: schedule.rate * (1.0 - progress), ..schedule };
            head.descend(examples, STEPS, slowed, &mut self.dice);
        }
    }
}

/// How far a place is from a symbol's middle, where 1 is the rim of the area that answers for the symbol.
fn off_centre(place: Point, symbol: Rect) -> f64 {
    let reach = |side: f64| (0.18 * side).max(0.75 * STRIDE as f64);
    let offset = place - symbol.center();
    (offset.x / reach(symbol.width())).hypot(offset.y / reach(symbol.height()))
}
