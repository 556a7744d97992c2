"""Bills and receipts read from a PDF or a picture. A reader gives only fields, and code checks each one."""
