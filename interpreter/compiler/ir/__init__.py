"""The intermediate representation: loops and tests over integers and arrays, and the passes over it."""
