"""One step of reinforcement learning on 4x4 puzzles, with TRL: pip install trl."""

import tempfile

import gridmill
from datasets import Dataset
from trl import GRPOConfig, GRPOTrainer

rows = gridmill.generate(16, seed=1, rules="4x4", columns="prompt")
# The trainer hands each column but the prompt on to the reward.
puzzles = Dataset.from_list(
    [{"prompt": [{"role": "user", "content": row.prompt}], "puzzle": row.puzzle, "rules": row.rules} for row in rows]
)

with tempfile.TemporaryDirectory() as folder:
    config = GRPOConfig(
        folder,
        max_steps=1,
        per_device_train_batch_size=2,
        num_generations=2,
        max_completion_length=48,
        logging_steps=1,
        save_strategy="no",
        use_cpu=True,
        bf16=False,
    )
    model = "HuggingFaceTB/SmolLM2-135M-Instruct"
    GRPOTrainer(model, reward_funcs=gridmill.reward, args=config, train_dataset=puzzles).train()
