use kurbo::Point;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::PIXELS_PER_CM;
use crate::board::{Board, InkColor, InkStroke};

fn ink(body: &str) -> String {
    format!(r#"<ink xmlns="http://www.w3.org/2003/InkML">{body}</ink>"#)
}

fn strokes(xml: &str) -> Vec<InkStroke> {
    Board::read(xml.as_bytes()).unwrap().strokes
}

/// Each stroke as `x y,x y`, to three decimals.
fn points(xml: &str) -> Vec<String> {
    let short = |value: f64| (value * 1e3).round() / 1e3 + 0.0;
    let text =
        |it: &InkStroke| it.points.iter().map(|it| format!("{} {}", short(it.x), short(it.y))).collect::<Vec<_>>();
    strokes(xml).iter().map(|stroke| text(stroke).join(",")).collect()
}

fn refusal(xml: &str) -> String {
    Board::read(xml.as_bytes()).unwrap_err().to_string()
}

#[test]
fn the_recommendations_own_trace_gives_its_table() {
    let format = r#"<traceFormat><channel name="X"/><channel name="Y"/><intermittentChannels>
        <channel name="B1" type="boolean"/><channel name="B2" type="boolean"/></intermittentChannels></traceFormat>"#;
    let trace = r#"<trace>1125 18432,'23'43,"7"-8,3-5,7 -3,6 2,6 8,3 6 T,2 4*T,3 6,3-6 F F</trace>"#;
    let table = "1125 18432,1148 18475,1178 18510,1211 18540,1251 18567,1297 18596,1349 18633,1404 18676,\
        1461 18723,1521 18776,1584 18823";
    assert_eq!(points(&ink(&format!("{format}{trace}"))), [table]);
}

#[test]
fn every_form_of_value_is_read() {
    for (trace, expected) in [
        ("10 20,'20'3,**,!70*,5!1,", "10 20,30 23,50 26,70 29,5 1"),
        ("0.5.25, 2e1-1.5E+1, #1F - #a, +7 3.", "0.5 0.25,20 -15,31 -10,7 3"),
        ("0 0,&apos;10&#39;1,&quot;5&#x22;0,* *", "0 0,10 1,25 2,45 3"),
        ("\r\n\t0\t0 7 ,<!-- a pause --> 40 <![CDATA[ 0]]>\r\n", "0 0,40 0"),
    ] {
        assert_eq!(points(&ink(&format!("<trace>{trace}</trace>"))), [expected]);
    }
}

#[test]
fn office_counts_steps_of_its_resolution_and_has_a_context_for_each_device() {
    let context = |id: &str, channels: &str, steps: &str| {
        let channel = |name| format!(r#"<i:channel name="{name}" type="integer" units="cm"/>"#);
        let property = |name| format!(r#"<i:channelProperty channel="{name}" name="resolution" {steps}/>"#);
        format!(
            r#"<i:context xml:id="{id}"><i:inkSource><i:traceFormat>{}</i:traceFormat>
            <i:channelProperties>{}</i:channelProperties></i:inkSource></i:context>"#,
            channels.split(' ').map(channel).collect::<String>(),
            ["X", "Y"].map(property).concat()
        )
    };
    let xml = format!(
        r##"<i:ink xmlns:i="http://www.w3.org/2003/InkML"><i:definitions>{}{}
        <i:brush xml:id="br0"><i:brushProperty name="width" value="0.05" units="cm"/>
            <i:brushProperty name="color" value="#E71224"/></i:brush>
        <i:brush xml:id="br1" brushRef="#br0"><i:brushProperty name="color" value="#004F8B"/></i:brush>
        <i:brush xml:id="marker"><i:brushProperty name="rasterOp" value="maskPen"/></i:brush></i:definitions>
        <i:traceGroup contextRef="#pen" brushRef="#br0"><i:annotationXML><emma:emma/></i:annotationXML>
            <i:traceGroup><i:trace>2540 0 9000 0 0,'254'508'-70'0'0,"0"-254"70"0"0,0-254 0 0 0</i:trace></i:traceGroup>
            <i:trace brushRef="#marker">0 0 0 0 0,9 9 0 0 0</i:trace>
            <i:trace contextRef="#web" brushRef="#br1">3 1270 2540</i:trace></i:traceGroup></i:ink>"##,
        context("pen", "X Y F OA OE", r#"value="1000" units="1/cm""#),
        context("web", "T Y X", r#"value="1" units="1/himetric""#),
    );
    assert_eq!(points(&xml), ["96 0,105.6 19.2,115.2 28.8,124.8 28.8", "96 48"]);
    let pens: Vec<_> = strokes(&xml).iter().map(|stroke| (stroke.color, stroke.width)).collect();
    assert_eq!(pens, [(InkColor::Red, 0.05 * PIXELS_PER_CM), (InkColor::Blue, 0.05 * PIXELS_PER_CM)]);
}

#[test]
fn office_writes_hundredths_of_a_millimetre_whatever_its_device_resolves() {
    let xml = ink(r##"<definitions><context xml:id="ctx0"><inkSource xml:id="inkSrc0">
        <traceFormat><channel name="X" units="in"/><channel name="Y" units="in"/></traceFormat><channelProperties>
        <channelProperty channel="X" name="resolution" value="3971.75757" units="1/in"/>
        <channelProperty channel="Y" name="resolution" value="5295.24854" units="1/in"/>
        </channelProperties></inkSource></context></definitions><trace contextRef="#ctx0">0 0,2540 2540</trace>"##);
    assert_eq!(points(&xml), ["0 0,96 96"]);
}

#[test]
fn a_data_sets_labels_add_no_strokes_and_its_tiny_units_are_enlarged() {
    let xml = ink(r#"<traceFormat><channel name="X"/><channel name="Y"/><channel name="F"/></traceFormat>
        <annotation type="truth">$a &lt; b$</annotation><annotationXML><math><mi xml:id="a_1">a</mi></math></annotationXML>
        <trace id="0">1 1, 1.5 1.25</trace><trace id="1">2 1 0 99, 2 1.5 0 99</trace><trace id="2"> </trace>
        <traceGroup xml:id="1"><traceGroup xml:id="4"><traceView traceDataRef="0"/><traceView traceDataRef="1"/>
        </traceGroup></traceGroup>"#);
    assert_eq!(points(&xml), ["120 120,180 150", "240 120,240 180"]);
}

#[test]
fn a_stream_changes_its_context_hovers_and_continues_traces() {
    let xml = ink(r##"<definitions><trace xml:id="shown">1 2,3 44</trace><trace xml:id="unused">9 9</trace>
        <traceFormat xml:id="up"><channel name="Y" units="pt" orientation="-ve"/><channel name="X" units="in"/></traceFormat>
        </definitions>
        <trace xml:id="a" continuation="begin">0 0,'10'20</trace><trace type="penUp">5 5,6 6</trace>
        <context traceFormatRef="#up"/><trace>72 1,0 2</trace>
        <trace contextRef="#DefaultContext" continuation="end" priorRef="#a">10 20</trace>
        <context contextRef="#DefaultContext"><canvasTransform><mapping type="affine"><affine>0 1 5, -1 0 0,</affine>
        </mapping></canvasTransform></context><trace>10 20,40 20</trace>
        <context contextRef="#DefaultContext"/><traceView traceDataRef="#shown"/>"##);
    assert_eq!(points(&xml), ["0 0,10 20,20 40", "96 -96,192 0", "25 -10,25 -40", "1 2,3 44"]);
}

#[test]
fn any_encoding_gives_the_same_ink() {
    let xml = format!("<?xml version=\"1.0\" encoding=\"UTF-16\"?>\r\n{}", ink("<!-- µ --><trace>0 0,30 40</trace>"));
    let marked = format!("\u{feff}{xml}");
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let latin1 = xml.chars().map(|it| it as u8).collect();
    let wide = [&xml, &marked].map(|text| [utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)]);
    for bytes in wide.into_iter().flatten().chain([latin1, marked.into_bytes(), format!("\n {xml}").into_bytes()]) {
        assert!(Board::is_file(&bytes));
        assert_eq!(Board::read(&bytes).unwrap().strokes, strokes(&xml));
    }
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    for (xml, cause) in [
        (ink("\n<trace>1,5 2,5</trace>"), "\"1\" in the trace at line 2 is not a point"),
        (ink("<trace>1 2; 3 4</trace>"), "is not a point"),
        (ink("<trace>1e999 0</trace>"), "finite coordinates"),
        (ink("<trace contextRef='#lost'>1 2</trace>"), "\"lost\" is missing"),
        (ink("<context id='a' contextRef='#a'/>"), "inherits from itself"),
        (ink("<traceFormat><channel name='T'/></traceFormat>"), "no X channel"),
        (ink("<traceView id='v' traceDataRef='v'/>"), "no pen strokes"),
        (ink(&"<traceGroup>".repeat(100_000)), "64 deep"),
        ("<ink><trace>1 2, 3".into(), "cut short"),
        ("<svg/>".into(), "not InkML"),
    ] {
        assert!(refusal(&xml).contains(cause), "{}", refusal(&xml));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn written_ink_comes_back(
        drawn in prop::collection::vec((prop::collection::vec((-5e3..5e3, -5e3..5e3), 1..9), 0..4usize, 0.2..40.0), 1..6),
        title in "[a-z<&\"é']{1,9}",
    ) {
        let colors = [InkColor::Plain, InkColor::Blue, InkColor::Red, InkColor::Green];
        let stroke = |(points, color, width): (Vec<(f64, f64)>, usize, f64)| {
            InkStroke { points: points.into_iter().map(Point::from).collect(), color: colors[color], width }
        };
        let board = Board { title: Some(title), strokes: drawn.into_iter().map(stroke).collect(), ..Board::default() };
        let back = Board::read(board.to_inkml().as_bytes()).unwrap();
        prop_assert_eq!((&back.title, back.strokes.len()), (&board.title, board.strokes.len()));
        for (a, b) in board.strokes.iter().zip(&back.strokes) {
            prop_assert!(a.color == b.color && (a.width - b.width).abs() < 1e-3 && a.points.len() == b.points.len());
            prop_assert!(a.points.iter().zip(&b.points).all(|(a, b)| a.distance(*b) < 0.03));
        }
    }
}
