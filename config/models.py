from django.db import models


class SigningKey(models.Model):
    """The secret that sign-ins depend on. Kept here, it is in every process and every backup."""

    value = models.CharField(max_length=200)

    def __str__(self) -> str:
        return "The signing key"
