"""Rulebooks as rows. Each entry's fields mirror the dataclass of the same name."""

from django.db import models


class Rulebook(models.Model):
    """A set of entries: a game's official ones, or those of a campaign or character that differ from them."""

    game = models.CharField(max_length=30)
    official = models.BooleanField(default=False)
    # A campaign's revision is replaced at every change, so it can key a cache. The others are hashes.
    revision = models.CharField(max_length=64, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game"], condition=models.Q(official=True), name="one_official_rulebook_per_game"
            )
        ]

    def __str__(self) -> str:
        return f"{self.game} rulebook {self.pk}"


class Entry(models.Model):
    rulebook = models.ForeignKey(Rulebook, models.CASCADE, related_name="+")
    key = models.CharField(max_length=200)
    name = models.CharField(max_length=200)
    archived = models.BooleanField(default=False)
    position = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True
        ordering = ["position", "id"]
        constraints = [models.UniqueConstraint(fields=["rulebook", "key"], name="one_%(class)s_per_key")]

    def __str__(self) -> str:
        return self.name


class Progression(Entry):
    starting = models.PositiveSmallIntegerField()
    rates = models.JSONField(default=list)


class Mastery(Entry):
    kind = models.CharField(max_length=20)
    attributes = models.JSONField(default=list)
    line = models.CharField(max_length=500, blank=True, default="")

    class Meta(Entry.Meta):
        verbose_name_plural = "masteries"


class CharacterClass(Entry):
    weapon_progression = models.CharField(max_length=200, blank=True)
    spell_progression = models.CharField(max_length=200, blank=True)
    skill_progression = models.CharField(max_length=200, blank=True)
    weapon_cap = models.CharField(max_length=20)
    free_styles = models.BooleanField()
    granted_skills = models.JSONField(default=list)
    barred_skills = models.JSONField(default=list)
    barred_grips = models.JSONField(default=list)
    entropic_forms = models.JSONField(default=list)
    entropic_count = models.PositiveSmallIntegerField(default=0)
    casting_attribute = models.CharField(max_length=20, blank=True)
    hallmark = models.CharField(max_length=200, blank=True)
    hallmark_attribute = models.CharField(max_length=20, blank=True)
    xp_step = models.PositiveSmallIntegerField(default=200)
    health_per_3_levels = models.PositiveSmallIntegerField(default=2)
    magan_base = models.CharField(max_length=20, default="half_score")
    heaviest_armor = models.CharField(max_length=20, default="Heavy")
    shield = models.BooleanField(default=True)
    small = models.BooleanField(default=False)
    line = models.CharField(max_length=500, blank=True, default="")

    class Meta(Entry.Meta):
        verbose_name = "class"
        verbose_name_plural = "classes"


class Skill(Entry):
    """Of Mastery Level (d100)."""

    category = models.CharField(max_length=30)
    attributes = models.JSONField()
    multiple = models.PositiveSmallIntegerField()


class CompetencyClass(Entry):
    """A class of Weapon Competencies."""

    group = models.CharField(max_length=20)
    column = models.CharField(max_length=20)
    proficiencies = models.JSONField()


class Background(Entry):
    """Of Weapon Competencies."""

    proficiencies = models.JSONField()
