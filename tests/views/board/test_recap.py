"""The recap on the board, and as a saved page."""

from dataclasses import replace

from playwright.sync_api import expect

from facilitator.views.events import Award, Seat, Standing, Tableau, Unit

TEXT = "</title></style><b id=x>&amp;</b><script>document.title=1</script>Zoë"
RESULT = Tableau(
    "Improv",
    seats=(Seat(TEXT, 650), Seat("Ben", 350), Seat("constructor", 500)),
    unit=Unit("Money", sign="$"),
    history=({TEXT: 500, "Ben": 500}, {TEXT: 550, "Ben": 450}, {TEXT: 650, "Ben": 350, "constructor": 500}),
    charted=("2", "4"),
    winners=(TEXT,),
    recap=(TEXT,),
    awards=(Award(TEXT, ("Ben",), TEXT),),
    evening=(Standing(TEXT, 2, 2), Standing("Ben", 0, 2)),
    league=(Standing("Ben", 5, 9), Standing(TEXT, 4, 9)),
)


def assert_whole(page):
    expect(page.locator("#winners")).to_have_text(TEXT)
    expect(page.locator("#awards li")).to_have_text([f"{TEXT}Ben: {TEXT}"])
    expect(page.locator("#recap li")).to_have_text([TEXT])
    expect(page.locator(".standings").nth(-2).locator("li")).to_have_text([f"{TEXT} 2 of 2", "Ben 0 of 2"])
    expect(page.locator(".standings").last.locator("li")).to_have_text(["Ben 5 of 9", f"{TEXT} 4 of 9"])
    expect(page.get_by_text("Money by round")).to_be_visible()
    expect(page.locator("#chart tr")).to_have_text(
        ["PlayerStart24", f"{TEXT}$500$550$650", "Ben$500$450$350", "constructor$500"]
    )
    expect(page.locator("#chart polyline").first).to_have_css("stroke", "rgb(255, 166, 92)")
    assert page.locator("#x").count() == 0


def test_the_recap_is_saved_as_one_page_even_after_the_program_has_gone(board, visit, tmp_path):
    board.show(replace(RESULT, game=TEXT), 0)
    page = visit(board.start())
    assert_whole(page)
    board.close()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save the recap").click()
    assert download.value.suggested_filename.endswith(".html")
    download.value.save_as(tmp_path / "recap.html")

    saved = visit((tmp_path / "recap.html").as_uri(), "phone")
    assert_whole(saved)
    assert saved.title().startswith(TEXT)
    assert saved.locator("script, link, [src], [href]").count() == 0
    assert saved.evaluate("document.documentElement.scrollWidth <= innerWidth")
