//! The categories that a user has taught.

mod category;
mod classify;
mod explain;
mod file;
mod options;
#[cfg(test)]
mod tests;
mod view;

use std::collections::VecDeque;
use std::sync::Arc;

use category::{Category, Example, Features};
pub use classify::{Classification, Ranked};
pub use explain::{DrawnEdge, Explanation, Missing};
pub use options::{LibraryOptions, Method};
pub use view::{CategoryView, ExampleView, GeneralizationView, LikelyEdge};

use super::strokes_of;
use crate::{Error, Result, Sketch, Stroke};

/// The most characters in a label.
const MAX_LABEL: usize = 200;
/// The most examples in a library. Opening it learns from each again.
const MAX_EXAMPLES: usize = 20_000;
/// The number of changes that can be undone.
const HISTORY: usize = 100;

/// Shared between versions, so that keeping one for undo is cheap.
type Categories = Vec<Arc<Category>>;

/// Named shapes, each learned from examples. A call that is refused changes nothing.
pub struct Library {
    options: LibraryOptions,
    categories: Categories,
    history: VecDeque<Categories>,
    next_id: u32,
}

impl Library {
    /// An empty library.
    pub fn new(options: LibraryOptions) -> Result<Self> {
        options.check()?;
        Ok(Self { options, categories: Vec::new(), history: VecDeque::new(), next_id: 1 })
    }

    /// Adds an example to a category, which is created if it is new. Returns the example as it is stored.
    ///
    /// A drawing has one label: teaching the same strokes again corrects what was taught before.
    pub fn teach(&mut self, label: &str, sketch: &Sketch) -> Result<ExampleView> {
        let example = self.example(strokes_of(sketch)?, 0)?;
        let view = ExampleView::of(&example);
        let earlier = self.holder_of(&example.strokes).map(|(_, earlier)| earlier.id);
        self.change(|categories, options| {
            add(categories, checked_label(label)?, example, options)?;
            earlier.map_or(Ok(()), |id| forget(categories, id, options))
        })?;
        Ok(view)
    }

    /// Renames a category. If another has that name already, the two become one.
    pub fn rename(&mut self, label: &str, new_label: &str) -> Result<()> {
        let (place, new_label) = (self.place_of(label)?, checked_label(new_label)?);
        self.change(|categories, options| {
            if find(categories, new_label).is_none_or(|other| other == place) {
                Arc::make_mut(&mut categories[place]).label = new_label.into();
                return Ok(());
            }
            let merged = categories.remove(place);
            merged.examples.iter().try_for_each(|example| add(categories, new_label, example.clone(), options))
        })
    }

    /// Removes a category with all its examples.
    pub fn remove(&mut self, label: &str) -> Result<()> {
        let place = self.place_of(label)?;
        self.change(|categories, _| {
            categories.remove(place);
            Ok(())
        })
    }

    /// Removes one example, and learns its category again from the rest. A category goes with its last example.
    pub fn remove_example(&mut self, id: u32) -> Result<()> {
        self.change(|categories, options| forget(categories, id, options))
    }

    /// Takes back the last change. Returns false if there is none.
    pub fn undo(&mut self) -> bool {
        self.history.pop_back().map(|earlier| self.categories = earlier).is_some()
    }

    fn change(&mut self, edit: impl FnOnce(&mut Categories, &LibraryOptions) -> Result<()>) -> Result<()> {
        let mut edited = self.categories.clone();
        edit(&mut edited, &self.options)?;
        check_size(edited.iter().map(|category| category.examples.len()).sum())?;
        self.next_id = edited.iter().flat_map(|it| &it.examples).map(|it| it.id + 1).fold(self.next_id, u32::max);
        if self.history.len() == HISTORY {
            self.history.pop_front();
        }
        self.history.push_back(std::mem::replace(&mut self.categories, edited));
        Ok(())
    }

    /// An example that is not yet in the library, after `waiting` others.
    fn example(&self, strokes: Vec<Stroke>, waiting: usize) -> Result<Arc<Example>> {
        let features = Features::of(&strokes, &self.options)?;
        Ok(Arc::new(Example { id: self.next_id + waiting as u32, strokes, features }))
    }

    /// The category and example that are these very strokes.
    fn holder_of(&self, strokes: &[Stroke]) -> Option<(&Category, &Example)> {
        let mut all = self.categories.iter().flat_map(|holder| holder.examples.iter().map(|it| (&**holder, &**it)));
        all.find(|(_, example)| example.is(strokes))
    }

    fn place_of(&self, label: &str) -> Result<usize> {
        find(&self.categories, label.trim())
            .ok_or_else(|| Error::InvalidArgument(format!("the library has no category “{label:.MAX_LABEL$}”")))
    }
}

fn find(categories: &Categories, label: &str) -> Option<usize> {
    categories.iter().position(|category| category.label == label)
}

fn add(categories: &mut Categories, label: &str, example: Arc<Example>, options: &LibraryOptions) -> Result<()> {
    let place = find(categories, label).unwrap_or_else(|| {
        categories.push(Arc::new(Category::new(label)));
        categories.len() - 1
    });
    Arc::make_mut(&mut categories[place]).learn(example, options)
}

fn forget(categories: &mut Categories, id: u32, options: &LibraryOptions) -> Result<()> {
    let place = categories.iter().position(|category| category.examples.iter().any(|example| example.id == id));
    let place = place.ok_or_else(|| Error::InvalidArgument(format!("the library has no example {id}")))?;
    let old = categories.remove(place);
    let mut rest = Category::new(&old.label);
    old.examples.iter().filter(|it| it.id != id).try_for_each(|it| rest.learn(it.clone(), options))?;
    if !rest.examples.is_empty() {
        categories.insert(place, Arc::new(rest));
    }
    Ok(())
}

/// The label without the spaces around it.
fn checked_label(label: &str) -> Result<&str> {
    match label.trim().chars().count() {
        1..=MAX_LABEL => Ok(label.trim()),
        _ => Err(Error::InvalidArgument(format!("a label needs from 1 to {MAX_LABEL} characters"))),
    }
}

fn check_size(examples: usize) -> Result<()> {
    if examples > MAX_EXAMPLES {
        return Err(Error::TooLarge(format!(
            "the library would have {examples} examples; the limit is {MAX_EXAMPLES}"
        )));
    }
    Ok(())
}
