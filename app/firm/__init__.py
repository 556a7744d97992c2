"""The firm: its people, what each may do in which company, and the companies' connections to QuickBooks."""
