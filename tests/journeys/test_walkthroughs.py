"""The manual's walkthroughs, played word for word on a new library, in each language."""

from itertools import count
from random import Random

import pytest
from PySide6.QtTest import QTest

from escarmouche.common.language import LANGUAGES, set_language, tr
from escarmouche.warhammer.fight.actions import Attack
from escarmouche_gui.board.tokens import initials
from support.files import pdf_text
from support.notebook import click_map, click_words, players_view, search
from support.reader import Reader


@pytest.fixture(params=LANGUAGES)
def newcomer(request, user, monkeypatch):
    def install():
        user.library = user.folder / "new.sqlite"
        monkeypatch.setenv("LANGUAGE", request.param)
        set_language(request.param)

    user.restart(install)
    return user


def load_the_dice(monkeypatch, first):
    seeds, seed = count(first * 1_000), Random.seed
    monkeypatch.setattr(Random, "seed", lambda self, a=None: seed(self, a or next(seeds)))


def test_first_character(newcomer):
    user, reader = newcomer, Reader(newcomer, "first-character")
    new, character, dwarf = reader.step(1)
    reader.choose(new, character)
    reader.click(dwarf)

    typed, search, soldier = reader.step(2)
    reader.click_box(search)
    reader.type(typed)
    assert user.dialog.careers.current.name == soldier
    reader.see(soldier)

    roll, real_dice = reader.step(3)
    reader.click(roll)
    reader.see(real_dice)

    name, create = reader.step(4)
    reader.type(name)
    reader.click(create)
    made = user.document
    assert (made.name, made.race, made.career.id) == (name, "dwarf", "soldier")

    reader.see(*reader.step(5))

    gear, lantern, search = reader.step(6)
    reader.page(gear)
    reader.click_box(search)
    reader.enter(lantern)
    added = user.document.gear[-1]
    assert added.name.lower() == lantern and added.weight

    tests, bluff = reader.step(7)
    reader.page(tests)
    reader.see(bluff)
    user.click_cell(tr("Standard tests"), bluff)
    assert bluff in user.rows(tr("Results"))[0][0]

    reader.click(*reader.step(8))
    printed = pdf_text(reader.save_preview(*reader.step(9)))
    assert all(text in printed for text in (name, soldier, added.name))
    reader.finish()


def token_marked(reader, marking):
    tokens = reader.user.editor.board.tokens
    reader.used(marking)
    return next(label for label in tokens if initials(label) == marking)


def play_to_the_end_of_the_round(reader, take_it, play, next_round, end_round):
    user = reader.user
    for _ in range(40):
        state = user.editor.state
        heroine = state["Maëlys"]
        if user.editor.prompt.question:
            reader.click(take_it)
        elif reader.offers(next_round):
            return
        elif reader.offers(play):
            reader.click(play)
        elif heroine.is_fighting:
            near = [
                each.label
                for each in state.standing
                if max(abs(each.x - heroine.stance.x), abs(each.y - heroine.stance.y)) == 1
            ]
            user.click_token(near[0])
        else:
            reader.click(end_round)
    raise AssertionError("the round does not end")


@pytest.mark.parametrize("dice", range(3))
def test_first_fight(newcomer, monkeypatch, dice):
    user, reader = newcomer, Reader(newcomer, "first-fight")
    load_the_dice(monkeypatch, dice)
    reader.open(*reader.step(1))

    goblin, scene = token_marked(reader, *reader.step(2)), user.document
    user.drag_token(goblin, -1, 0)
    assert user.document != scene
    user.press("Ctrl+Z")
    assert user.document == scene

    reader.click(*reader.step(3))

    (heroine,) = reader.step(4)
    assert user.editor.timeline.beats[0].label == heroine
    assert user.editor.state.acting == [heroine]
    reader.used(heroine)

    orc = token_marked(reader, *reader.step(5))
    for label in (heroine, orc):  # the pointer only moves if it was elsewhere
        QTest.mouseMove(user.editor.board.viewport(), user.token_point(label))
        user.settle()
    assert user.editor.board.sighting
    user.click_token(orc)
    attack = user.document.turns[-1].action
    assert isinstance(attack, Attack) and attack.target == orc

    reader.see(*reader.step(6))
    assert orc in user.editor.log.toPlainText()

    reader.click(*reader.step(7))

    # The dice decide which of these show, so the names are also checked against their sources.
    (take_it,) = reader.step(8)
    assert take_it == tr("Take the blow")
    reader.used(take_it)

    play, next_round, end_round = reader.step(9)
    assert end_round == user.editor.bar.end_round.text()
    assert play == user.editor.bar.play.text()
    reader.used(play, end_round)
    play_to_the_end_of_the_round(reader, take_it, play, next_round, end_round)
    reader.see(next_round)
    assert (user.editor.state.round, user.editor.state.phase) == (1, None)
    reader.finish()


def test_first_evening(newcomer):
    user, reader = newcomer, Reader(newcomer, "first-evening")

    def follow(link, editor=None):
        click_words(user, link, editor)
        assert user.document.name == link
        reader.used(link)

    reader.open(*reader.step(1))
    letter, show = reader.step(2)
    follow(letter)
    reader.click(show)
    assert players_view(user).page.name == letter
    rooms, beside = reader.step(3)
    reader.open(rooms)
    reader.click(beside)
    cellars, *buttons = reader.step(4)
    follow(cellars, user.window.beside)
    for each in buttons:
        reader.click(each)
    assert len(players_view(user).board.tokens) == 4
    reader.step(5)
    for point in ((4.5, 3.5), (6, 3.5)):
        click_map(user, *point)
    assert len(players_view(user).board.tokens) == 7
    reader.click(*reader.step(6))
    for each in reader.step(7):
        reader.click(each)
    reader.step(8)
    for _ in range(2):
        click_map(user, 12.5, 7)
    assert [each.door for each in user.editor.state.walls if each.door] == ["open", "open"]
    loot, source, chest, *buttons = reader.step(9)
    reader.click(loot)
    user.pick(source, chest)
    reader.used(source, chest)
    for each in buttons:
        reader.click(each)
    words, journal = reader.step(10)
    search(user, words)
    user.press("Return")
    reader.used(words)
    reader.page(journal)
    reader.click(*reader.step(11))
    assert len(user.document.journal) == 3
    user.dialog.reject()
    reader.finish()


def test_first_list(newcomer):
    user, reader = newcomer, Reader(newcomer, "first-list")

    def counts():
        return [[member.count for member in unit.members] for unit in user.document.units]

    faction, start = reader.step(1)
    reader.open(faction)
    reader.click(start)

    title, name = reader.step(2)
    reader.click_box(title)
    user.press("Ctrl+A")
    reader.enter(name)

    pikeman, search = reader.step(3)
    reader.click_box(search)
    reader.enter(pikeman)
    assert counts() == [[10]]

    reader.enter(*reader.step(4))
    assert counts() == [[10], [5, 1]]

    reader.see(*reader.step(5))
    reader.click(*reader.step(6))

    apply, legal = reader.step(7)
    reader.click(apply)
    reader.see(legal)
    assert counts() == [[12], [5, 1]]

    for button in reader.step(8):
        reader.click(button)
    assert counts() != [[12], [5, 1]]

    preview, *outputs = reader.step(9)
    reader.click(preview)
    printed = pdf_text(reader.save_preview(*outputs))
    assert name in printed and legal in printed
    reader.finish()


def test_first_tournament(newcomer):
    user, reader = newcomer, Reader(newcomer, "first-tournament")
    new, event, name = reader.step(1)
    reader.choose(new, event)
    reader.enter(name)

    assert user.document.name == name
    check_in, players, *names, add = reader.step(2)
    reader.page(check_in)
    reader.click(players)
    reader.enter(*names)
    reader.click(add)

    rounds, pair = reader.step(3)
    reader.page(rounds)
    reader.click(pair)

    *results, all_in = reader.step(4)
    reader.enter(*results)
    reader.see(all_in)

    reader.click(*reader.step(5))
    games = [frozenset(game.players) for each in user.document.rounds for game in each.games]
    assert len(set(games)) == 4

    reader.enter(*reader.step(6))

    (standings,) = reader.step(7)
    reader.page(standings)
    user.click_cell(standings, 0)
    first, second, *_ = user.rows(standings)
    assert (first[0], second[0]) == ("1", "2")
    assert second[1] in user.editor.pages.page.why.text()

    preview, *outputs = reader.step(8)
    reader.click(preview)
    printed = pdf_text(reader.save_preview(*outputs))
    assert [text for text in (name, standings, *names) if text not in printed] == []
    reader.finish()
