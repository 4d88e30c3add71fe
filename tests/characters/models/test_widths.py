from characters.core import limits
from characters.models import Character, Membership


def test_a_name_at_its_limit_fits_its_column():
    assert Character._meta.get_field("name").max_length >= limits.NAME_LENGTH
    assert Character._meta.get_field("concept").max_length >= limits.CONCEPT_LENGTH
    assert Membership._meta.get_field("name").max_length >= limits.MEMBER_NAME_LENGTH
