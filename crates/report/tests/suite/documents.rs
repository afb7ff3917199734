use worldfan_report::document::{Block, Cell, Document, Duel, Heatmap, Histogram, Table, Tone};

/// A page with `text` in every place that takes a text, and `share` in every one for a number.
fn everything(text: &str, share: f64) -> String {
    let tone = Tone::Warm;
    let cells = [
        Cell::text(text).detail(text).shaded(share, tone),
        Cell::abbreviated(text, text),
        Cell::bar(share, tone),
        Cell::range(text, [share; 5], tone),
        Cell::change(share, 0.5, tone),
        Cell::bars(text, &[share], tone),
    ];
    let histogram = Histogram::new(text, 0..=2).bar(1, share, tone).hint(1, text).tick(1, text);
    let duel = Duel::new([(text, text, share); 2]);
    let blocks = [
        Block::text(text),
        Block::note(text),
        Block::credit(text, &[(text, text), (text, &format!("https://{text}"))]),
        Block::notice(text, text),
        Block::figures([(text, text.into())]),
        Block::facts([(text, text.into())]),
        Block::folded(text, []),
        Table::new(text, [Cell::scale(text, [(share, text.into())])]).row(cells).into(),
        histogram.marker(1.0, text).marker(share, text).legend(text, tone).into(),
        Heatmap::new(text, [text; 2], 0..=2).cell([0, 1], share).tick(1).into(),
        duel.clone().opening(text, []),
        duel.into(),
    ];
    let document = Document::new(text, text, text).section(text, [Block::card(text, blocks)]);
    document.section(text, [Block::text(text)]).to_html()
}

#[test]
fn every_text_stays_text() {
    let marks = |html: &str| ['<', '>', '"'].map(|mark| html.matches(mark).count());
    let hostile = everything("\"><script>&lt;\u{202e}\0", 0.5);
    assert_eq!(marks(&hostile), marks(&everything("plain", 0.5)));
    assert!(hostile.contains("<h1>&quot;&gt;&lt;script&gt;&amp;lt;\u{fffd} </h1>"));
    assert!(!everything("javascript:alert(1)", 0.5).contains("href=\"javascript"));
}

#[test]
fn a_document_and_a_replay_are_told_apart_whatever_their_titles() {
    use worldfan_report::{ReplayPage, is_document, is_replay_page};

    let kinds = |html: &str| [is_document, is_replay_page].map(|is| is(html.as_bytes()));
    for title in ["Replay", "Replay</title>", &"é".repeat(2000)] {
        assert_eq!(kinds(&everything(title, 0.5)), [true, false]);
        assert_eq!(kinds(&ReplayPage::new(title, 60, 1.0).to_html()), [false, true]);
    }
    assert_eq!(kinds("<!doctype html>\n<title>Replay</title>"), [false, false]);
}

#[test]
fn any_number_gives_sound_shapes() {
    for share in [f64::NAN, f64::INFINITY, f64::MIN, -0.0, 0.0, 1.0, 7.0] {
        let html = everything("", share);
        let body = html.split_once("<body>").unwrap().1;
        assert!(!["NaN", "inf", "width=\"-", "v--"].iter().any(|it| body.contains(it)), "{share}");
    }
}

#[test]
fn bars_stand_at_their_values_in_proportion() {
    let chart = Histogram::new("", -1..=2).bar(-1, 0.26, Tone::Cool).bar(2, 0.13, Tone::Cool);
    let chart = chart.bar(3, 0.9, Tone::Cool).tick(2, "two").marker(0.5, "half");
    let html = Document::new("", "", "").lead([chart.into()]).to_html();
    for part in [
        r#"viewBox="0 0 4 100""#,
        r#"d="M0.5 100v-96.2M3.5 100v-48.1""#,
        r#"y="26%" dy="4">20%<"#,
        r#"<text x="87.5%" y="100%" dy="16">two<"#,
        r#"class="marker" x1="50%""#,
    ] {
        assert!(html.contains(part), "{part} is not in {html}");
    }
}

#[test]
fn a_cell_has_the_tone_of_the_side_with_more() {
    let chart = Heatmap::new("", ["", ""], 10..=12).cell([12, 10], 0.2).cell([10, 11], 0.2);
    let html = Document::new("", "", "").lead([chart.into()]).to_html();
    assert!(html.contains(r#"class="warm" opacity="1.00" d="M0 0h.9""#), "{html}");
    assert!(html.contains(r#"class="cool" opacity="1.00" d="M1 2h.9""#), "{html}");
}

#[test]
fn each_section_that_has_blocks_has_a_link_of_its_own() {
    let document = Document::new("", "", "").section("Week 1", [Block::text("")]);
    let html = document.section("Empty", []).section("week-1", [Block::text("")]).to_html();
    assert!(html.contains(r##"<a href="#week-1">Week 1</a><a href="#week-1_1">week-1</a></nav>"##));
    assert!(html.contains(r#"id="week-1""#) && html.contains(r#"id="week-1_1""#));
}

#[test]
fn plain_text_is_aligned_by_display_width_and_leaves_out_empty_columns() {
    let mut table = Table::headed(["", "Words", "n", ""]).with_words(&[1]);
    table.push("東京", ["a", "10", ""]);
    table.push("e\u{301}", ["b|c"]);
    let lines = ["      Words   n", "───────────────", "東京  a      10", "e\u{301}     b|c"];
    assert_eq!(table.to_string(), lines.join("\n"));
    assert!(table.to_markdown().contains("\n|---|---|--:|--:|\n"));
    assert!(table.to_markdown().ends_with("| b\\|c |"));
}
