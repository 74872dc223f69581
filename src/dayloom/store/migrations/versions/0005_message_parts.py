"""The parts of a message, their files, and characters' reactions and stickers."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("messages", sa.Column("parts", sa.Text()))
    op.add_column("messages", sa.Column("parts_in_words", sa.Text(), nullable=False, server_default=""))
    op.add_column("messages", sa.Column("reactions", sa.Text()))
    op.create_table(
        "attachments",
        sa.Column("id", ID, nullable=False),
        sa.Column("user_id", ID, nullable=False),
        sa.Column("message_id", ID),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("media_type", sa.Text(), nullable=False),
        sa.Column("width", sa.Integer(), nullable=False),
        sa.Column("height", sa.Integer(), nullable=False),
        sa.Column("seconds", sa.Float(), nullable=False),
        sa.Column("failures", sa.Integer()),
        sa.Column("next_due", sa.BigInteger()),
        sa.Column("small", sa.LargeBinary()),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name="fk_attachments_user_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["message_id"], ["messages.id"], name="fk_attachments_message_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_attachments"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_attachments_message_id", "attachments", ["message_id"])
    op.create_index("ix_attachments_key", "attachments", ["user_id", "key"])
    op.create_index("ix_attachments_next_due", "attachments", ["next_due"])
    op.create_table(
        "stickers",
        sa.Column("id", ID, nullable=False),
        sa.Column("user_id", ID, nullable=False),
        sa.Column("character_id", ID, nullable=False),
        sa.Column("description", sa.Text(), nullable=False),
        sa.Column("width", sa.Integer(), nullable=False),
        sa.Column("height", sa.Integer(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["character_id"], ["characters.id"], name="fk_stickers_character_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_stickers"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_stickers_character_id", "stickers", ["character_id"])
