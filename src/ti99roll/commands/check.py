"""`ti99roll check`: whether a program will load and run on a real console."""

import json
from argparse import Namespace

from ti99roll.basic.cartridge import Basic
from ti99roll.basic.dialect import DIALECTS, Dialect
from ti99roll.basic.errors import MEMORY_FULL
from ti99roll.basic.files.opening import open_program
from ti99roll.basic.files.tokeniser import size_of
from ti99roll.basic.language.program import Program
from ti99roll.basic.prompt import Prompt
from ti99roll.basic.real_console import Problem, faults_in_lines, lack_of_init, lack_of_room
from ti99roll.machine.console import Console
from ti99roll.system.terminal import escape_controls, warn


def main(options: Namespace) -> int:
    program, dialect = chosen_program(options)
    size, problems = size_of(program, dialect), problems_of(program, dialect)
    if options.json:
        listed = [problem._asdict() for problem in problems]
        print(json.dumps({"dialect": dialect.name, "bytes": size, "problems": listed}))
    else:
        count = {0: "no problems", 1: "1 problem"}.get(len(problems), f"{len(problems)} problems")
        summary = f"{options.file}: {dialect.title}, {size:,} bytes, {count}"
        print(*map(in_words, problems), escape_controls(summary), sep="\n")
    return 1 if problems else 0


def chosen_program(options: Namespace) -> tuple[Program, Dialect]:
    program = open_program(options.file, options.program)
    for notice in program.notices:
        warn(f"{options.file}: {notice}")
    return program, DIALECTS.get(options.dialect) or program.needed_dialect()


def problems_of(program: Program, dialect: Dialect) -> list[Problem]:
    """Look the lines over, and make the scan with which RUN begins. Nothing is run."""
    problems = [*faults_in_lines(program, dialect), *lack_of_init(program, dialect)]
    prompt = Prompt(program, dialect)
    Console(Basic(prompt))  # which starts the prompt, and so gives it a runner
    fault, interpreter = prompt.runner.scan_only(), prompt.runner.interpreter
    if fault == MEMORY_FULL:
        problems.append(Problem(interpreter.line, "its variables are too large for any console"))
    elif fault and interpreter.line not in (problem.line for problem in problems):
        words = f"RUN stops at once with {dialect.message(fault)}"
        problems.append(Problem(interpreter.line or None, words))
    problems += lack_of_room(program, dialect, interpreter.memory)
    return sorted(problems, key=lambda problem: (problem.line is None, problem.line))


def in_words(problem: Problem) -> str:
    return f"line {problem.line}: {problem.message}" if problem.line else problem.message
