"""What a viewer knows, as a tensor. It is kernel code.

All of it must follow from the viewer's view and history. So it reads only what a view shows, goes by names where cards
have copies, and takes no notice of how a run of card moves was split into events.
"""
