"""`cpz.puzzles`, on every kind and on mistaken puzzles."""

import signal
import threading
from xml.etree import ElementTree

import pytest

from cpz import puzzles

TENTS = "10x10:bibcbafn_amc_a_ahad_f_a,2,3,2,2,3,0,3,2,2,3,1,3,1,3,1,3,1,4,1,4"


@pytest.mark.parametrize("kind", puzzles.kinds())
def test_every_kind_goes_through_every_question(kind):
    puzzle = puzzles.read(puzzles.generate(kind, seed=3).convert(), kind)
    answer = puzzle.solve()
    assert (puzzle.count(), puzzle.check(answer), puzzle.grade().grade) == (1, [], "easy")
    assert puzzle.explain()[-1].board.rows == answer.rows == puzzle.common().rows
    for drawn in (puzzle, answer, puzzle.explain(steps=1)[0]):
        assert ElementTree.fromstring(drawn._repr_svg_()).tag.endswith("svg")
    assert "\x1b" not in str(answer)


@pytest.mark.parametrize("saved", ["{}", "\ufeff{}\r\n", "\n  {}  \n\n"])
def test_a_text_or_a_link_tells_its_kind(saved):
    link = puzzles.read(TENTS).convert("puzzlink")
    assert [puzzles.read(saved.format(text)).convert() for text in (TENTS, link)] == [TENTS, TENTS]


def test_several_puzzles_are_read_in_order():
    assert [puzzle.kind for puzzle in puzzles.read_all(f"{TENTS}\n{TENTS}")] == ["tents", "tents"]


def test_a_wrong_entry_is_found():
    puzzle = puzzles.read(TENTS)
    rows = puzzle.solve().rows
    rows[0] = rows[0].replace(".", "A", 1)
    assert "row:0" in [place for fault in puzzle.check(rows) for place in fault.places]
    with pytest.raises(puzzles.NoAnswerError, match="The position has a mistake"):
        puzzle.explain("\n".join(rows))


def test_a_mistyped_clue_is_named_with_its_repair():
    puzzle = puzzles.read(TENTS.replace(",2,3,2,2,3,0", ",2,3,2,2,3,1"))
    assert (puzzle.solve(), puzzle.count()) == (None, 0)
    for question in (puzzle.explain, puzzle.grade):
        with pytest.raises(puzzles.NoAnswerError, match=r"(?s)There is no answer.*\n- .*[Cc]olumn 6"):
            question()


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: puzzles.read(TENTS[:-8], "tents"), "line 1: "),
        (lambda: puzzles.read("?!"), "like no puzzle"),
        (lambda: puzzles.read(f"{TENTS}\n{TENTS}"), "2 puzzles; use read_all"),
        (lambda: puzzles.read(TENTS, "tent"), "choose from .*tents"),
        (lambda: puzzles.read(TENTS).convert("pdf"), "no format `pdf`"),
        (lambda: puzzles.read(TENTS).check("..."), "line 1: "),
        (lambda: puzzles.generate("tents", 1000), "1000"),
        (lambda: puzzles.generate("tents", difficulty="nasty"), "easy, medium"),
        (lambda: puzzles.generate("tents", colour=1), "no option `colour`"),
    ],
)
def test_a_mistake_is_named(mistake, words):
    with pytest.raises(ValueError, match=words):
        mistake()


def test_an_endless_count_ends_by_its_limits_or_by_ctrl_c():
    empty = puzzles.read("." * 81, "sudoku")
    assert empty.count(limit=50) == 50
    with pytest.raises(TimeoutError):
        empty.count(time_limit=0.01)
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        empty.count()
