//! Opens what the subcommands take: a picture, InkML, a board file or link, or a diagram in JSON.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use chalkwork::board::{self, Board, BoardReadOptions, SavedModel};
use chalkwork::compare::read_diagram;
use chalkwork::{Domain, Error, Options, Recognizer, Result, Sketch};
use clap::Args;
use image::RgbaImage;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::by_name;
use crate::decode::decode_image;

/// How drawings are read.
#[derive(Args, Clone, Copy)]
pub struct ReadArgs {
    /// vibration, linkage or circuit. Without it, the domain is found from the drawing.
    #[arg(long, value_parser = by_name::<Domain>)]
    pub domain: Option<Domain>,
    /// Read a picture without undoing its perspective or turning it upright.
    #[arg(long)]
    as_is: bool,
}

/// What a file holds.
enum Contents {
    Picture(Sketch),
    Board(Board),
    Diagram(SavedModel),
}

/// A file's main diagram, or what to recognize it in.
pub enum Input {
    /// Ink, with the region and the corrections to read it by.
    Drawing(Sketch, Options),
    /// A diagram that has already been read. It is empty if the file has none.
    Diagram(Box<chalkwork::Diagram>),
}

impl ReadArgs {
    fn to_picture_options(self) -> Options {
        Options { domain: self.domain, rectify: !self.as_is, orient: !self.as_is, ..Options::default() }
    }
}

/// Opens a file to read it as one diagram.
pub fn open(file: &Path, args: ReadArgs) -> Result<Input> {
    let models = match read_contents(file, args)? {
        Contents::Picture(sketch) => return Ok(Input::Drawing(sketch, args.to_picture_options())),
        Contents::Diagram(model) => vec![model],
        Contents::Board(board) => match board.get_recognition_options()?.filter(|_| board.models.is_empty()) {
            Some(options) => {
                let (sketch, _) = board.to_sketch(decode_photo(&board)?)?;
                return Ok(Input::Drawing(sketch, Options { domain: args.domain, ..options }));
            }
            None => find_board_models(board, args)?,
        },
    };
    Ok(Input::Diagram(models.into_iter().next().map(|model| model.diagram).unwrap_or_default().into()))
}

/// A file's title, and each of its diagrams with its settings, the main one first.
pub fn find_models(file: &Path, args: ReadArgs) -> Result<(Option<String>, Vec<SavedModel>)> {
    match read_contents(file, args)? {
        Contents::Picture(sketch) => {
            let diagrams = Recognizer::new()?.find_diagrams(&sketch, &args.to_picture_options())?;
            Ok((None, diagrams.into_iter().map(SavedModel::from).collect()))
        }
        Contents::Board(mut board) => Ok((board.title.take(), find_board_models(board, args)?)),
        Contents::Diagram(model) => Ok((None, vec![model])),
    }
}

/// A file's ink and the region to read, whatever diagrams were saved with it.
pub fn drawing(file: &Path) -> Result<(Sketch, Option<[f64; 4]>)> {
    let bytes = bytes(file)?;
    if !Board::is_file(&bytes) {
        return Ok((decode_image(&bytes)?, None));
    }
    let board = Board::read(&bytes)?;
    if board.photo.is_some() && !board.strokes.is_empty() {
        return Err(unreadable("a taught domain cannot be read in a board that has strokes on a photo"));
    }
    Ok((board.to_sketch(decode_photo(&board)?)?.0, board.region))
}

/// All of a file, unless it is too large. A board's link that names no file stands for a file that holds the link.
pub fn bytes(file: &Path) -> Result<Vec<u8>> {
    if let Some(link) = get_link(file) {
        return Ok(link.into());
    }
    let (file, mut bytes) = (File::open(file).map_err(unreadable)?, Vec::new());
    board::check_size(file.metadata().map_err(unreadable)?.len())?;
    // A pipe has no length.
    file.take(board::MAX_FILE_SIZE as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    board::check_size(bytes.len() as u64)?;
    Ok(bytes)
}

/// The argument `file` as text, if it is a board's link rather than a path.
pub fn get_link(file: &Path) -> Option<&str> {
    file.to_str().filter(|text| Board::is_link(text) && !file.exists())
}

/// With a domain in `args`, a board keeps only its saved models of that domain, so that its ink is read if it has none.
fn read_contents(file: &Path, args: ReadArgs) -> Result<Contents> {
    #[derive(Deserialize)]
    struct HasNetwork {
        #[serde(rename = "network")]
        _network: IgnoredAny,
    }
    let bytes = bytes(file)?;
    if !Board::is_file(&bytes) {
        return decode_image(&bytes).map(Contents::Picture);
    }
    let text = board::decode(&bytes);
    if serde_json::from_str::<HasNetwork>(&text).is_ok() {
        let diagram = read_diagram(serde_json::from_str(&text).map_err(unreadable)?).map_err(unreadable)?;
        return Ok(Contents::Diagram(diagram.into()));
    }
    let mut board = Board::read(&bytes)?;
    board.models.retain(|model| args.domain.is_none_or(|domain| domain == model.diagram.domain));
    Ok(Contents::Board(board))
}

/// The saved models, or else those in its ink.
fn find_board_models(board: Board, args: ReadArgs) -> Result<Vec<SavedModel>> {
    if !board.models.is_empty() {
        return Ok(board.models);
    }
    let options = BoardReadOptions { photo: decode_photo(&board)?, domain: args.domain, visible: None };
    board.find_models(&Recognizer::new()?, options)
}

fn decode_photo(board: &Board) -> Result<Option<RgbaImage>> {
    match board.photo_file()?.map(|bytes| decode_image(&bytes)).transpose()? {
        Some(Sketch::Image(image)) => Ok(Some(image)),
        Some(Sketch::Strokes(_)) | None => Ok(None),
    }
}

fn unreadable(error: impl ToString) -> Error {
    Error::UnreadableFile(error.to_string())
}
