"""Reactions and quotes in the outbox, and what each account's channel can send."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("outbox", sa.Column("reaction", sa.Text()))
    op.add_column("outbox", sa.Column("reactor", sa.Text()))
    op.add_column("outbox", sa.Column("answers", sa.Integer()))
    op.add_column("channel_accounts", sa.Column("abilities", sa.Text()))
