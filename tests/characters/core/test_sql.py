from django.forms.models import model_to_dict

from characters.core import sql
from characters.models import Campaign, Seat


def test_a_seat_is_read_as_the_orm_reads_it(gm, campaign, brannoc):
    gm.approves(campaign, brannoc)
    Campaign.objects.update(house_rules={"max_level": 20}, open_sheets=True)
    Seat.objects.update(hidden=True, kept_own=["a"], comment="Żeglarstwo")

    def typed(seat):
        rows = (seat, seat.campaign, seat.campaign.rulebook)
        return [(name, type(value), value) for row in rows for name, value in model_to_dict(row).items()]

    seat = Seat.objects.get()
    assert typed(sql.seat_with_rules(seat.pk)) == typed(seat)
