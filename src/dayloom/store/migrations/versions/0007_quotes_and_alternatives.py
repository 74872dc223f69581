"""What a message quotes, and its other wordings with their prompts. Chats are indexed again, for search."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("messages", sa.Column("reply_to", ID))
    op.add_column("messages", sa.Column("alternatives", sa.Text()))
    quoting = sa.text("reply_to IS NOT NULL")
    op.create_index("ix_messages_reply_to", "messages", ["chat_id", "reply_to"], sqlite_where=quoting)
    op.create_table(
        "other_prompts",
        sa.Column("message_id", ID, nullable=False),
        sa.Column("serial", sa.Integer(), nullable=False),
        sa.Column("user_id", ID, nullable=False),
        sa.Column("turns", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["message_id"], ["messages.id"], name="fk_other_prompts_message_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("message_id", "serial", name="pk_other_prompts"),
    )
    op.execute("DELETE FROM message_words")
    op.execute("UPDATE chat_indexes SET words_up_to = 0, next_due = 0")
