"""The real service over a company: a practice one that is rewound after each run, or a live one that is swept."""
