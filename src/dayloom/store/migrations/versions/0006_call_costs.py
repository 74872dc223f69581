"""What a call read from the provider's cache, and what it cost."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("calls", sa.Column("cached_tokens", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("calls", sa.Column("cost", sa.Float()))
