"""Every search that the bot makes: solving, planning, playing out and grading. docs/search.md explains how."""
