"""The partie à écrire, from the New match screen to its settlement."""

from playwright.sync_api import expect


def test_a_newcomer_gets_a_short_match_whose_start_the_dice_decide(visitor):
    visitor.page.goto("/new/trictrac")
    expect(visitor.page.get_by_role("radio", name="Short match")).to_be_checked()
    expect(visitor.page.get_by_text("The dice decide who starts.")).to_be_visible()
    expect(visitor.button("Change who starts")).to_have_count(0)
    with visitor.page.expect_request("**/api/matches") as sent:
        visitor.button("Start").click()
    assert sent.value.post_data_json["options"]["holes"] == "4"


def test_the_form_offers_only_the_options_of_the_chosen_partie(visitor):
    visitor.page.goto("/new/trictrac")
    visitor.page.get_by_text("All options").click()
    holes, quota = (visitor.role("combobox", name) for name in ("Holes", "Marqués each"))
    expect(quota).to_be_disabled()
    visitor.role("combobox", "Partie").select_option("ecrire")
    expect(holes).to_be_disabled()
    quota.select_option("1")
    with visitor.page.expect_request("**/api/matches") as sent:
        visitor.button("Start").click()
    options = sent.value.post_data_json["options"]
    assert (options["partie"], options["quota"], options["holes"]) == ("ecrire", "1", "12")


def test_a_partie_is_played_to_its_settlement(visitor):
    """White's 6 and 6 have won the first of two marqués. The second is played by clicks."""
    sides = "7:2,8:2,9:3,10:3,11:3,12:2 1:1,4:2,5:1,6:1,8:2,9:2,10:2,11:2,12:2"
    [match] = visitor.server.imported(
        '[Game "trictrac"] [Options "partie=ecrire quota=1"] [Seat1 "novice"]'
        f'[Position "{sides} 7:0p 8:0 0 roll - 33 0 0:0,0:0 0 0"] 66',
        visitor.cookie(),
    )
    page = visitor.page
    page.goto(f"/match/{match.id}")
    expect(page.get_by_text("Go: you win 14 jetons.").first).to_be_visible()
    visitor.button("Go").click()
    expect(page.get_by_text("1. White led. Holes 9 to 8, petite bredouille.")).to_be_attached()
    expect(page.get_by_text("Provisional settlement")).to_be_attached()
    visitor.play_out(visitor.click)
    ended = match.look()
    assert ended["reason"] == "marques"
    balance = int(ended["position"].split()[9].split(":")[0])
    written = f"{balance:+}".replace("-", "\N{MINUS SIGN}") if balance else "0"
    expect(page.get_by_text(f"White: balance {written},")).to_be_attached()
    expect(page.get_by_text("Settlement", exact=True)).to_be_attached()
