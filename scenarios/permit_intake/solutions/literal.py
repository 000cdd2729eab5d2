"""The chatbot, and nothing else."""

from solutions._configure import overlay

overlay("chatbot")
