# The libraries, as far as project values pass through them. `attr_reader` only declares that a method exists.

class Object
  attr_reader :Array, :Float, :Hash, :Integer, :Rational, :String, :__dir__, :__method__, :abort, :at_exit, :autoload,
    :binding, :block_given?, :caller, :catch, :define_singleton_method, :enum_for, :eql?, :equal?, :eval, :exec,
    :exit, :extend, :fail, :fork, :format, :frozen?, :gets, :hash, :inspect, :instance_eval, :instance_exec,
    :instance_of?, :instance_variable_defined?, :instance_variable_get, :instance_variable_set, :is_a?, :kind_of?,
    :lambda, :load, :loop, :method, :methods, :nil?, :object_id, :open, :p, :pp, :print, :printf, :proc, :public_send,
    :puts, :raise, :rand, :require, :require_relative, :respond_to?, :send, :singleton_class, :sleep, :spawn,
    :sprintf, :system, :then, :throw, :to_enum, :to_s, :trap, :warn

  def dup = self
  def clone = self
  def freeze = self
  def tap = self

  class << self
    attr_reader :alias_method, :allocate, :ancestors, :attr_accessor, :attr_reader, :attr_writer, :class_eval,
      :const_defined?, :const_get, :const_set, :define_method, :include, :instance_methods, :method_defined?,
      :module_eval, :module_function, :name, :prepend, :private, :private_class_method, :private_constant, :protected,
      :public, :remove_method, :superclass, :undef_method
  end
end

# Literals have types of their own, since none is an instance of the project's subclass of `Array`.
class ArrayLiteral; end
class HashLiteral; end

# A relation answers to its model's class methods, and so stands for the class. A method that writes is said to give its
# record, so that a rule can tell the model from the call.
module ActiveRecord
  class Base
    def assign_attributes = self
    def decrement! = self
    def delete = self
    def destroy = self
    def destroy! = self
    def increment! = self
    def invalid? = self
    def reload = self
    def save = self
    def save! = self
    def toggle! = self
    def touch = self
    def update = self
    def update! = self
    def update_attribute = self
    def update_column = self
    def update_columns = self
    def valid? = self
    def validate! = self

    class << self
      def build = new
      def create = new
      def create! = new
      def create_or_find_by = new
      def create_or_find_by! = new
      def find = new
      def find_by = new
      def find_by! = new
      def find_by_id = new
      def find_or_create_by = new
      def find_or_create_by! = new
      def find_or_initialize_by = new
      def find_sole_by = new
      def first = new
      def first! = new
      def first_or_create = new
      def first_or_create! = new
      def first_or_initialize = new
      def last = new
      def sole = new
      def take = new
      def take! = new
      def all = self
      def delete = self
      def delete_all = self
      def delete_by = self
      def destroy = self
      def destroy_all = self
      def destroy_by = self
      def distinct = self
      def eager_load = self
      def find_each = self
      def group = self
      def having = self
      def includes = self
      def insert = self
      def insert! = self
      def insert_all = self
      def insert_all! = self
      def joins = self
      def left_joins = self
      def left_outer_joins = self
      def limit = self
      def lock = self
      def merge = self
      def none = self
      def not = self
      def offset = self
      def or = self
      def order = self
      def preload = self
      def references = self
      def reorder = self
      def rewhere = self
      def unscope = self
      def unscoped = self
      def update = self
      def update_all = self
      def update_counters = self
      def upsert = self
      def upsert_all = self
      def where = self
    end
  end
end

module ActionMailer
  class Base
    def self.with = new
  end
end
