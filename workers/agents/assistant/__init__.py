"""The assistant, which writes and repairs monitors. Whatever it makes is a proposal."""
