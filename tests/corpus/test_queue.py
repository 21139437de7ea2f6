import annotated
from plainsense.corpus.items import key_of
from plainsense.corpus.queue import DISPUTED, Queue


def queue_of(root, text=annotated.MANUAL, annotator=None):
    (root / "manual.md").write_text(text)
    document = annotated.document(root)
    queue = Queue(document.project, annotator)
    queue.show("manual", document)
    return read(queue), document


def read(queue):
    queue.take(queue.project.parser.parse_all([*queue.unread()]))
    return queue


def drain(queue, only=""):
    seen = []
    while item := queue.next(only):
        seen.append(item)
        queue.project.record([item.draft(item.ranked[0].value)])
    return seen


def test_every_ambiguous_item_comes_once(tmp_path):
    queue, document = queue_of(tmp_path)
    wanted = sorted(key_of(item) for item in annotated.items(document) if item.is_ambiguous)
    assert sorted(map(key_of, drain(queue))) == wanted
    assert queue.progress() == (len(wanted), len(wanted))


def test_it_can_be_limited_to_a_lemma_or_a_kind(tmp_path):
    queue, _ = queue_of(tmp_path)
    assert {item.kind for item in drain(queue, "preposition")} == {"preposition"}
    assert [item.word.lemma for item in drain(queue, "file") if item.topic == "sense"] == ["file", "file"]
    assert queue.next("zebra") is None and queue.next() is not None


def test_of_two_doubts_the_one_that_settles_more_comes_first(tmp_path):
    sentences = ["Check the line.", "Check the bar."]
    for often in sentences:
        queue, _ = queue_of(tmp_path, "\n\n".join([*sentences, *[often] * 400]))
        while (item := queue.next("sense")).word.pos != "n":
            queue.skip(key_of(item))
        assert item.place.sentence.text == often


def test_a_skipped_item_comes_last(tmp_path):
    queue, _ = queue_of(tmp_path)
    queue.skip(first := key_of(queue.next()))
    assert key_of(drain(queue)[-1]) == first


def test_it_follows_edits_and_forgetting(tmp_path):
    queue, document = queue_of(tmp_path)
    drain(queue)
    queue.show("manual", document.edited("Check the line."))
    assert {item.place.sentence.text for item in drain(read(queue))} == {"Check the line."}
    queue.project.forget([*queue.project.store.records])
    assert read(queue).progress().decided == 0 < queue.progress().total


def test_other_peoples_answers_close_an_item_unless_one_is_blind(tmp_path):
    queue, document = queue_of(tmp_path)
    record = annotated.answer(annotated.document(tmp_path, "second"), "file", 0)
    queue.project.refresh()
    assert queue.progress().decided == 1
    assert queue_of(tmp_path, annotator="first")[0].progress().decided == 0
    annotated.answer(document, "file", 1)
    assert key_of(queue.next(DISPUTED)) == record.key
