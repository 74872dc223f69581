"""The chats that other apps talk in, and the page and first use of a token."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("tokens", sa.Column("origin", sa.Text()))
    op.add_column("tokens", sa.Column("app_request_at", sa.BigInteger()))
    op.create_table(
        "app_chats",
        sa.Column("chat_id", ID, autoincrement=False, nullable=False),
        sa.Column("user_id", ID, nullable=False),
        sa.Column("record", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["chat_id"], ["chats.id"], name="fk_app_chats_chat_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("chat_id", name="pk_app_chats"),
    )
