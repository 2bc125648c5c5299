import threading
import time

from service.prediction.pacing import Pacer, Question


def questions(answer, count=5):
    """Each fills a batch."""
    return [Question((answer, n), n * 100_000, (n + 1) * 100_000, n, answer) for n in range(count)]


def test_works_onward_from_the_annotator_and_remembers():
    order = []

    def answer(subjects):
        order.extend(subjects)
        return [[subject] for subject in subjects]

    pacer = Pacer(60)
    for _ in range(2):
        assert pacer.ask("text", questions(answer), time.monotonic(), lambda: 350_000) == [[0], [1], [2], [3], [4]]
    assert order == [3, 4, 0, 1, 2]


def test_answer_of_a_new_revision_takes_the_place_of_the_old():
    pacer, worked = Pacer(60), []

    def ask(revision):
        question = Question("key", 0, 9, 0, lambda _: worked.append(revision) or [[revision]], revision)
        return pacer.ask("text", [question], time.monotonic(), lambda: 0)

    assert [ask(revision) for revision in (1, 2, 2, 1)] == [[[1]], [[2]], [[2]], [[1]]]
    assert worked == [1, 2, 1]


def test_calls_on_one_text_share_the_limit_then_get_two_seconds():
    pacer = Pacer(25)
    assert pacer.deadline("text", 0) == 25
    pacer.ask("text", questions(lambda subjects: [[]] * len(subjects)), time.monotonic() - 10, lambda: 0)
    assert 10 < pacer.deadline("text", 0) <= 15
    pacer.ask("text", questions(lambda subjects: [[]] * len(subjects)), time.monotonic() - 20, lambda: 0)
    assert (pacer.deadline("text", 0), pacer.deadline("other", 0)) == (2, 25)


def test_background_work_finishes_and_blocks_no_cached_answer():
    started, release, done = threading.Event(), threading.Event(), threading.Event()

    def slow(subjects):
        if subjects != [0]:  # The first batch is answered even after the deadline.
            started.set()
            release.wait(60)
        if 4 in subjects:
            done.set()
        return [[]] * len(subjects)

    pacer = Pacer(1)
    quick = questions(lambda subjects: [["ready"]] * len(subjects), 1)
    pacer.ask("quick", quick, time.monotonic(), lambda: 0)
    assert pacer.ask("slow", questions(slow), time.monotonic() - 5, lambda: 0) == [[], None, None, None, None]
    assert started.wait(60)
    assert pacer.ask("quick", quick, time.monotonic(), lambda: 0) == [["ready"]]
    release.set()
    assert done.wait(60)
