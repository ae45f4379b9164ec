"""Answers the files put under `in/{calculator}/` in the bucket, writing each answer under `out/`."""
