from django.urls import reverse

from characters.accounts.models import User
from characters.models import Character
from tests.factories import PASSWORD
from tests.visitor import Visitor, text_of


def guest_with(name):
    guest = Visitor()
    guest.submits("mastery:start", "fighter", name=name, level=1)
    guest.user = Character.objects.get(name=name).owner
    return guest


def session_cookie(answer):
    return next((each for name, each in answer.cookies.items() if name.startswith("sessionid")), None)


def sign_up(visitor, username, password=PASSWORD):
    return visitor.submits("sign_up", username=username, password1=password, password2=password, guest="move")


def test_looking_around_makes_no_guest(newcomer):
    for page in (newcomer.opens("home"), newcomer.opens("mastery:start", "orc"), newcomer.opens("upload")):
        assert page.status_code == 200
    assert not User.objects.exists()


def test_a_guest_is_told_of_the_tie_to_this_browser_and_offered_a_link(db):
    guest = guest_with("Tam")
    assert "tied to this browser" in text_of(guest.opens("characters"))
    assert reverse("recover", args=[guest.user.recovery_token]).encode() in guest.opens("account").content


def test_a_guest_keeps_their_characters_through_sign_up(db):
    guest = guest_with("Tam")
    page = text_of(sign_up(guest, "Oda"))
    assert "Tam" in page
    assert "tied to this browser" not in page
    assert Visitor().opens("recover", guest.user.recovery_token).status_code == 404
    assert "Tam" in text_of(Visitor().submits("sign_in", username="oDA", password=PASSWORD))


def test_a_guest_keeps_their_characters_through_sign_in(player):
    player.makes(name="Ilse")
    page = text_of(
        guest_with("Tam").submits("sign_in", username=player.user.username, password=PASSWORD, guest="move")
    )
    assert "Tam" in page
    assert "Ilse" in page
    assert list(User.objects.all()) == [player.user]
    assert Character.objects.get(name="Tam").snapshots.get().actor == player.user


def test_a_failed_sign_in_or_sign_up_leaves_the_guest_as_they_were(player):
    guest = guest_with("Tam")
    assert "do not match" in text_of(
        guest.submits("sign_in", username=player.user.username, password="wrong", guest="move")
    )
    assert "username is taken" in text_of(sign_up(guest, player.user.username.upper()))
    assert "too short" in text_of(sign_up(guest, "Oda", "abc"))
    assert "Tam" in text_of(guest.opens("characters"))
    assert Character.objects.get().owner.is_guest


def test_switching_accounts_moves_nothing(player, stranger):
    player.makes()
    player.submits("sign_in", username=stranger.user.username, password=PASSWORD)
    assert Character.objects.get().owner == player.user


def test_a_recovery_link_asks_and_then_opens_the_characters(newcomer):
    token = guest_with("Tam").user.recovery_token
    newcomer.opens("recover", token)
    assert "Tam" not in text_of(newcomer.opens("characters"))
    assert "Tam" in text_of(newcomer.submits("recover", token))


def test_a_recovery_link_loses_nothing_that_the_browser_had(player):
    token = guest_with("Tam").user.recovery_token
    guest_with("Ilse").submits("recover", token, guest="move")
    player.submits("recover", token, into=player.user.username)
    assert {each.name for each in player.user.characters.all()} == {"Tam", "Ilse"}


def test_replacing_the_link_shuts_out_whoever_had_the_old_one(newcomer):
    guest = guest_with("Tam")
    newcomer.submits("recover", guest.user.recovery_token)
    guest.submits("replace_recovery_link", token=guest.user.recovery_token)
    assert newcomer.opens("recover", guest.user.recovery_token).status_code == 404
    assert "Tam" not in text_of(newcomer.opens("characters"))
    assert "Tam" in text_of(guest.opens("characters"))


def test_a_guest_cannot_sign_out_of_their_characters(db):
    guest = guest_with("Tam")
    guest.submits("sign_out")
    assert "Tam" in text_of(guest.opens("characters"))


def test_password_change(player):
    new = "a longer spring"
    player.submits("change_password", old_password=PASSWORD, new_password1=new, new_password2=new)
    assert "Signed in as" in text_of(player.opens("account"))
    player.submits("sign_out")
    assert "do not match" in text_of(
        player.submits("sign_in", username=player.user.username, password=PASSWORD)
    )
    assert "Your characters" in text_of(
        player.submits("sign_in", username=player.user.username, password=new)
    )


def test_a_visit_on_a_new_day_renews_the_sign_in_for_a_year(player):
    player.opens("characters")
    session = player.client.session
    session["seen"] = "2020-01-01"
    session.save()
    assert session_cookie(player.opens("characters"))["max-age"] == 365 * 24 * 3600
    assert session_cookie(player.opens("characters")) is None
