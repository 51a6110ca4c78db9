//! Reads an image as a flat, upright page: undoes its perspective, and rotates or mirrors it as its writing shows.

use std::sync::Arc;

use image::RgbaImage;
use kurbo::{Rect, Size};

use super::{Options, Reading, Recognizer};
use crate::edit::Edit;
use crate::figure::Figure;
use crate::ink::{Ink, Scan};
use crate::photo::{self, Homography, MAX_PAGE_SIDE, Orientation};
use crate::text::OrientationEstimate;
use crate::{Diagram, Result, Symbol};

/// The ink of an image, in whose coordinates the figures of a [`Reading`] are.
pub(super) struct Page {
    pub ink: Ink<'static>,
    size: Size,
    region: Option<Rect>,
    /// From the input to the page. `None` if they are the same.
    to_page: Option<Homography>,
}

impl Page {
    fn new(image: &RgbaImage, region: Option<Rect>, to_page: Option<Homography>) -> Self {
        let size = Size::new(image.width().into(), image.height().into());
        Self { ink: Ink::Scan(Scan::of_region(image, region)), size, region, to_page }
    }

    /// The board or sheet in `photo`, as seen from straight ahead.
    fn find_in(photo: &RgbaImage) -> Option<Self> {
        let rectified = photo::rectify(photo, &photo::find_board(photo)?, MAX_PAGE_SIDE);
        Some(Self::new(&rectified.image, None, Some(rectified.get_homography())))
    }

    fn reorient(&self, orientation: Orientation) -> Self {
        let Ink::Scan(scan) = &self.ink else { unreachable!("a page is made from an image") };
        let affine = orientation.to_affine(self.size);
        Self {
            ink: Ink::Scan(scan.reorient(orientation, self.size)),
            size: affine.transform_rect_bbox(self.size.to_rect()).size(),
            region: self.region.map(|region| affine.transform_rect_bbox(region)),
            to_page: Some(Homography::from(affine) * self.to_page.unwrap_or(Homography::IDENTITY)),
        }
    }

    /// Converts `edits` from the input's coordinates to the page's.
    pub fn map_edits(&self, edits: &[Edit]) -> Vec<Edit> {
        edits
            .iter()
            .map(|&edit| self.to_page.map_or(edit, |to_page| edit.map_points(|point| to_page.map_point(point))))
            .collect()
    }

    /// Converts `diagram` from the page's coordinates to the input's.
    pub fn map_to_input(&self, diagram: &mut Diagram) {
        if let Some(to_page) = self.to_page {
            to_page.invert().map_diagram(diagram);
            diagram.to_page = Some(to_page);
        }
    }
}

impl Recognizer {
    pub(super) fn read_image(&self, image: &RgbaImage, region: Option<Rect>, options: &Options) -> Result<Reading> {
        // A region overrules the search for a page, since it may lie outside the page that would be found.
        if options.rectify
            && region.is_none()
            && let Some(page) = Page::find_in(image)
        {
            let reading = self.read_upright(page, options)?;
            // A board with no diagram may be something beside the drawing, such as a poster or a screen.
            if reading.has_diagram() {
                return Ok(reading);
            }
        }
        self.read_upright(Page::new(image, region, None), options)
    }

    /// Reads `page`, and reads it again in another orientation if its writing is clearly more legible there.
    fn read_upright(&self, page: Page, options: &Options) -> Result<Reading> {
        let page = Arc::new(page);
        let mut reading = self.read_page(&page, options)?;
        let symbols: Vec<&Symbol> = reading.figures.iter().flat_map(Figure::connected).collect();
        let mut written = reading.figures.iter().flat_map(|figure| &figure.parts).map(|part| &part.written);
        let has_values = written.any(|it| it.value.or(it.frequency).or(it.phase).is_some());
        let (looks, lines) = (&reading.looks, &reading.lines);
        let estimate = self.get_reader()?.estimate_orientation(&page.ink, looks, &symbols, lines, has_values)?;
        if options.orient
            && let OrientationEstimate::Turned(orientation) = estimate
        {
            let turned = self.read_page(&Arc::new(page.reorient(orientation)), options)?;
            if turned.has_diagram() || !reading.has_diagram() {
                return Ok(turned);
            }
        }
        if estimate != OrientationEstimate::Upright {
            // Rotated or mirrored digits read as other digits, with full confidence.
            let parts = reading.figures.iter_mut().flat_map(|figure| &mut figure.parts);
            parts.for_each(|part| part.written.demote_values());
        }
        Ok(reading)
    }

    fn read_page(&self, page: &Arc<Page>, options: &Options) -> Result<Reading> {
        let reading = self.read_ink(&page.ink, page.region, &page.map_edits(&options.edits), options.domain)?;
        Ok(Reading { page: Some(Arc::clone(page)), ..reading })
    }
}
