# List prices in US dollars per million tokens, and limits in tokens, as given by the model table of
# LiteLLM 1.114.2 (MIT licence). OpenRouter reports each call's cost itself.
# FDEGYM_PRICES names a file of this form whose entries replace these.
anthropic/claude-fable-5-1: {input: 10, output: 50, cache_read: 0.25, cache_write: 12.5, context: 1000000, max_output: 128000}
anthropic/claude-fable-5-2: {input: 8, output: 40, cache_read: 0.2, cache_write: 10, context: 1000000, max_output: 128000}
anthropic/claude-fable-5: {input: 10, output: 50, cache_read: 1, cache_write: 12.5, context: 1000000, max_output: 128000}
anthropic/claude-haiku-4-5-20251001: {input: 1, output: 5, cache_read: 0.1, cache_write: 1.25, context: 200000, max_output: 64000}
anthropic/claude-haiku-4-5: {input: 1, output: 5, cache_read: 0.1, cache_write: 1.25, context: 200000, max_output: 64000}
anthropic/claude-mythos-5-1: {input: 10, output: 50, cache_read: 0.25, cache_write: 12.5, context: 1000000, max_output: 128000}
anthropic/claude-mythos-5-2: {input: 8, output: 40, cache_read: 0.2, cache_write: 10, context: 1000000, max_output: 128000}
anthropic/claude-mythos-5: {input: 10, output: 50, cache_read: 1, cache_write: 12.5, context: 1000000, max_output: 128000}
anthropic/claude-opus-4-5-20251101: {input: 5, output: 25, cache_read: 0.5, cache_write: 6.25, context: 200000, max_output: 64000}
anthropic/claude-opus-4-5: {input: 5, output: 25, cache_read: 0.5, cache_write: 6.25, context: 200000, max_output: 64000}
anthropic/claude-opus-4-6-20260205: {input: 5, output: 25, cache_read: 0.5, cache_write: 6.25, context: 1000000, max_output: 128000}
anthropic/claude-opus-4-6: {input: 5, output: 25, cache_read: 0.5, cache_write: 6.25, context: 1000000, max_output: 128000}
anthropic/claude-opus-4-7-20260416: {input: 5, output: 25, cache_read: 0.5, cache_write: 6.25, context: 1000000, max_output: 128000}
anthropic/claude-opus-4-7: {input: 5, output: 25, cache_read: 0.5, cache_write: 6.25, context: 1000000, max_output: 128000}
anthropic/claude-opus-4-8: {input: 5, output: 25, cache_read: 0.5, cache_write: 6.25, context: 1000000, max_output: 128000}
anthropic/claude-opus-5-5: {input: 4, output: 20, cache_read: 0.2, cache_write: 5, context: 1000000, max_output: 128000}
anthropic/claude-opus-5: {input: 5, output: 25, cache_read: 0.5, cache_write: 6.25, context: 1000000, max_output: 128000}
anthropic/claude-sonnet-4-5-20250929: {input: 3, output: 15, cache_read: 0.3, cache_write: 3.75, context: 200000, max_output: 64000}
anthropic/claude-sonnet-4-5: {input: 3, output: 15, cache_read: 0.3, cache_write: 3.75, context: 200000, max_output: 64000}
anthropic/claude-sonnet-4-6: {input: 3, output: 15, cache_read: 0.3, cache_write: 3.75, context: 1000000, max_output: 128000}
anthropic/claude-sonnet-5-5: {input: 2, output: 10, cache_read: 0.1, cache_write: 2.5, context: 1000000, max_output: 128000}
anthropic/claude-sonnet-5: {input: 2, output: 10, cache_read: 0.2, cache_write: 2.5, context: 1000000, max_output: 128000}
openai/gpt-4.1-2025-04-14: {input: 2, output: 8, cache_read: 0.5, context: 1047576, max_output: 32768}
openai/gpt-4.1-mini-2025-04-14: {input: 0.4, output: 1.6, cache_read: 0.1, context: 1047576, max_output: 32768}
openai/gpt-4.1-mini: {input: 0.4, output: 1.6, cache_read: 0.1, context: 1047576, max_output: 32768}
openai/gpt-4.1: {input: 2, output: 8, cache_read: 0.5, context: 1047576, max_output: 32768}
openai/gpt-4o-2024-08-06: {input: 2.5, output: 10, cache_read: 1.25, context: 128000, max_output: 16384}
openai/gpt-4o-2024-11-20: {input: 2.5, output: 10, cache_read: 1.25, context: 128000, max_output: 16384}
openai/gpt-4o-mini-2024-07-18: {input: 0.15, output: 0.6, cache_read: 0.075, context: 128000, max_output: 16384}
openai/gpt-4o-mini: {input: 0.15, output: 0.6, cache_read: 0.075, context: 128000, max_output: 16384}
openai/gpt-4o: {input: 2.5, output: 10, cache_read: 1.25, context: 128000, max_output: 16384}
openai/gpt-5-2025-08-07: {input: 1.25, output: 10, cache_read: 0.125, context: 272000, max_output: 128000}
openai/gpt-5-mini-2025-08-07: {input: 0.25, output: 2, cache_read: 0.025, context: 272000, max_output: 128000}
openai/gpt-5-mini: {input: 0.25, output: 2, cache_read: 0.025, context: 272000, max_output: 128000}
openai/gpt-5-nano-2025-08-07: {input: 0.05, output: 0.4, cache_read: 0.005, context: 272000, max_output: 128000}
openai/gpt-5-nano: {input: 0.05, output: 0.4, cache_read: 0.005, context: 272000, max_output: 128000}
openai/gpt-5-pro-2025-10-06: {input: 15, output: 120, context: 400000, max_output: 272000}
openai/gpt-5-pro: {input: 15, output: 120, context: 400000, max_output: 272000}
openai/gpt-5.1-2025-11-13: {input: 1.25, output: 10, cache_read: 0.125, context: 272000, max_output: 128000}
openai/gpt-5.1: {input: 1.25, output: 10, cache_read: 0.125, context: 272000, max_output: 128000}
openai/gpt-5.2-2025-12-11: {input: 1.75, output: 14, cache_read: 0.175, context: 272000, max_output: 128000}
openai/gpt-5.2-pro-2025-12-11: {input: 21, output: 168, context: 272000, max_output: 128000}
openai/gpt-5.2-pro: {input: 21, output: 168, context: 272000, max_output: 128000}
openai/gpt-5.2: {input: 1.75, output: 14, cache_read: 0.175, context: 272000, max_output: 128000}
openai/gpt-5.3-codex: {input: 1.75, output: 14, cache_read: 0.175, context: 272000, max_output: 128000}
openai/gpt-5.4-2026-03-05: {input: 2.5, output: 15, cache_read: 0.25, context: 1050000, max_output: 128000}
openai/gpt-5.4-mini-2026-03-17: {input: 0.75, output: 4.5, cache_read: 0.075, context: 272000, max_output: 128000}
openai/gpt-5.4-mini: {input: 0.75, output: 4.5, cache_read: 0.075, context: 272000, max_output: 128000}
openai/gpt-5.4-nano-2026-03-17: {input: 0.2, output: 1.25, cache_read: 0.02, context: 272000, max_output: 128000}
openai/gpt-5.4-nano: {input: 0.2, output: 1.25, cache_read: 0.02, context: 272000, max_output: 128000}
openai/gpt-5.4-pro-2026-03-05: {input: 30, output: 180, context: 1050000, max_output: 128000}
openai/gpt-5.4-pro: {input: 30, output: 180, context: 1050000, max_output: 128000}
openai/gpt-5.4: {input: 2.5, output: 15, cache_read: 0.25, context: 1050000, max_output: 128000}
openai/gpt-5.5-2026-04-23: {input: 5, output: 30, cache_read: 0.5, context: 1050000, max_output: 128000}
openai/gpt-5.5-pro-2026-04-23: {input: 30, output: 180, context: 1050000, max_output: 128000}
openai/gpt-5.5-pro: {input: 30, output: 180, context: 1050000, max_output: 128000}
openai/gpt-5.5: {input: 5, output: 30, cache_read: 0.5, context: 1050000, max_output: 128000}
openai/gpt-5.6-luna: {input: 0.2, output: 1.2, cache_read: 0.02, cache_write: 0.25, context: 922000, max_output: 128000}
openai/gpt-5.6-sol: {input: 5, output: 30, cache_read: 0.5, cache_write: 6.25, context: 922000, max_output: 128000}
openai/gpt-5.6-terra: {input: 2, output: 12, cache_read: 0.2, cache_write: 2.5, context: 922000, max_output: 128000}
openai/gpt-5.6: {input: 5, output: 30, cache_read: 0.5, cache_write: 6.25, context: 922000, max_output: 128000}
openai/gpt-5: {input: 1.25, output: 10, cache_read: 0.125, context: 272000, max_output: 128000}
openai/gpt-6-astra: {input: 10, output: 50, cache_read: 1, cache_write: 12.5, context: 922000, max_output: 128000}
openai/gpt-6-luna: {input: 0.1, output: 0.5, cache_read: 0.01, cache_write: 0.125, context: 922000, max_output: 128000}
openai/gpt-6-sol: {input: 2, output: 10, cache_read: 0.2, cache_write: 2.5, context: 922000, max_output: 128000}
openai/gpt-6.1-sol: {input: 2, output: 10, cache_read: 0.1, cache_write: 2.5, context: 922000, max_output: 128000}
openai/gpt-6.1-terra: {input: 1, output: 5, cache_read: 0.05, cache_write: 1.25, context: 922000, max_output: 128000}
openai/gpt-6.2-astra: {input: 8, output: 40, cache_read: 0.4, cache_write: 10, context: 922000, max_output: 128000}
openai/gpt-6.2-sol: {input: 2, output: 10, cache_read: 0.1, cache_write: 2.5, context: 922000, max_output: 128000}
openai/o3-2025-04-16: {input: 2, output: 8, cache_read: 0.5, context: 200000, max_output: 100000}
openai/o3-pro-2025-06-10: {input: 20, output: 80, context: 200000, max_output: 100000}
openai/o3-pro: {input: 20, output: 80, context: 200000, max_output: 100000}
openai/o3: {input: 2, output: 8, cache_read: 0.5, context: 200000, max_output: 100000}
