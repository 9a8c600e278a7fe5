"""The explorer's pages: each script in hattr_core/ui/pages, with its title."""

from hattr_core.ui import navigation

navigation.run(
    {
        "explore": "Explore",
        "compare": "Compare",
        "discover": "Discover",
        "present": "Present",
        "evaluation": "Evaluation",
        "annotate": "Annotate",
        "corpora": "Corpora",
    }
)
