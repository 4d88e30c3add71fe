"""The routes of a host's request for /admin/. See `config.middleware.admin_for_hosts`."""

from django.urls import path

from characters.accounts.models import User
from characters.models import Campaign, Character
from config import urls
from config.admin.listings import CampaignAdmin, CharacterAdmin, ClassAdmin, MasteryAdmin, ProgressionAdmin
from config.admin.site import HostSite
from config.admin.users import UserAdmin
from config.urls import handler400, handler403, handler404, handler500  # noqa: F401
from rules.models import CharacterClass, Mastery, Progression

site = HostSite()
site.register(User, UserAdmin)
site.register(Campaign, CampaignAdmin)
site.register(Character, CharacterAdmin)
site.register(CharacterClass, ClassAdmin)
site.register(Progression, ProgressionAdmin)
site.register(Mastery, MasteryAdmin)

urlpatterns = [path("admin/", site.urls), *urls.urlpatterns]
