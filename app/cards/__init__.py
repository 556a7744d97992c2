"""Cards: staging them, drawing them, and what a person can do with one."""
