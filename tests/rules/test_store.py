from rules import models
from rules.mastery.bundled import bundled_rulebook
from rules.mastery_store import install_bundled_rulebook, mastery_rulebook
from rules.store import official_rulebook


def test_the_rows_say_what_the_data_file_says(db):
    stored = mastery_rulebook(official_rulebook("mastery"))
    assert stored == bundled_rulebook()
    assert list(stored.masteries) == list(bundled_rulebook().masteries)


def test_rows_from_an_older_data_file_are_brought_up_to_date(db):
    models.Rulebook.objects.update(revision="older")
    models.Progression.objects.update(starting=9)
    models.Mastery.objects.filter(key="Swords").update(key="Sabres")
    install_bundled_rulebook()
    assert models.Progression.objects.get(key="Expert").starting == 2
    assert set(models.Mastery.objects.values_list("key", flat=True)) == set(bundled_rulebook().masteries)
