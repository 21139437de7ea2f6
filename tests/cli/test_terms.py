TWO_SENSES = 'pig = ["a device that cleans a pipeline", "a block of cast iron"]\n'


def test_a_term_in_two_senses_is_listed_with_an_example_of_each(write, run, rows):
    write(".plainsense/glossary.toml", TWO_SENSES)
    write("a.md", "The pig cleans the pipeline.")
    assert run("terms", ".").stdout == "No terms used in two senses.\n"
    write("b.md", "Wait.\n\nMelt the iron pig.")
    [term] = rows("terms", ".")
    assert [(each["gloss"], each["example"]["path"]) for each in term["meanings"]] == [
        ("a device that cleans a pipeline", "a.md"),
        ("a block of cast iron", "b.md"),
    ]
    assert "b.md:3:15\n    Melt the iron pig." in run("terms", ".").stdout


def test_a_noun_and_a_verb_are_not_two_senses(write, rows):
    write(".plainsense/glossary.toml", 'pig = ["a cleaner", "to clean"]')
    write("a.md", "Insert the pig. We pigged the line.")
    assert rows("terms", ".") == []


def test_everyday_words_and_one_technical_sense_are_not_listed(write, rows):
    write("a.md", "Repeat it three times. Prices change over time. Install the printer driver. Update the driver.")
    assert rows("terms", ".") == []


def test_unrelated_technical_senses_need_no_glossary(write, rows):
    write("a.md", "Tighten the nut with a wrench and a 10 mm socket.")
    write("b.md", "The server listens on a socket for connections.")
    [term] = rows("terms", ".")
    assert term["term"] == "socket"
    assert {each["example"]["path"] for each in term["meanings"]} == {"a.md", "b.md"}
