"""What can be done to a table.

A command takes a table and the device that asks. It gives the changed table, or the same one if
there is nothing to do, or raises a refusal. Only the host raises a table's revision.
"""
